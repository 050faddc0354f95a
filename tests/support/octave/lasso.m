function [b, info] = lasso(X, y, varargin)
% Stands in for MATLAB's lasso, which Octave lacks: the documented objective at one Lambda, by coordinate descent.
% Like MATLAB's, it refuses options that it does not know and an Alpha of 0. It gives a constant input 0.
parser = inputParser;
parser.addParameter('Lambda', [], @(value) isscalar(value) && value >= 0);
parser.addParameter('Alpha', 1, @(value) value > 0 && value <= 1);
parser.addParameter('Weights', ones(size(y)), @(value) numel(value) == numel(y));
parser.addParameter('Standardize', true, @islogical);
parser.addParameter('Intercept', true, @islogical);
parser.addParameter('RelTol', 1e-4);
parser.addParameter('MaxIter', 1e5);
parser.parse(varargin{:});
given = parser.Results;

w = given.Weights / sum(given.Weights);
x_mean = given.Intercept * w' * X;
y_mean = given.Intercept * w' * y;
varies = find(any(X ~= X(1, :), 1));
Z = X(:, varies) - x_mean(varies);
spread = sqrt(w' * Z.^2)';
Z = Z ./ spread';
unit = spread .^ ~(given.Standardize && given.Intercept);
l1 = given.Lambda * given.Alpha ./ unit;
G = Z' * (w .* Z) + diag(given.Lambda * (1 - given.Alpha) ./ unit.^2);
c = Z' * (w .* (y - y_mean));

coef = zeros(size(c));
for sweep = 1:given.MaxIter
    for j = 1:numel(c)
        own = c(j) - G(j, :) * coef + G(j, j) * coef(j);
        coef(j) = sign(own) * max(abs(own) - l1(j), 0) / G(j, j);
    end
    % Octave's loops are slow, so go straight to the optimum for these signs, or as far as they hold.
    on = find(coef);
    if ~isempty(on)
        step = (G(on, on) + 1e-9 * eye(numel(on))) \ (c(on) - G(on, :) * coef - l1(on) .* sign(coef(on)));
        room = -coef(on) ./ step;
        reach = min([1; room(room > 0)]);
        coef(on) = (coef(on) + reach * step) .* (room ~= reach);
    end
    slope = c - G * coef;
    if max(abs(slope - l1 .* sign(coef)) - l1 .* (coef == 0)) <= given.RelTol * max(abs(c))
        break
    end
end
b = zeros(size(X, 2), 1);
b(varies) = coef ./ spread;
info.Intercept = y_mean - x_mean * b;
end
