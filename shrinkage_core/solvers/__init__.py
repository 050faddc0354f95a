"""The solvers behind `elastic_net`. Each works on a stack of problems at once, such as all the folds.

`path.solve_path` chooses among three, and checks every answer against the optimality conditions:

- `homotopy` follows the lasso's piecewise linear path exactly, by sweeps of a `tableau`;
- `spectral` gets ridge at every λ from one eigendecomposition;
- `newton` solves an elastic net that has few inputs, and mends any fit of the other two that rounding has spoiled.

With many inputs, `screening` follows the path one `stretch` at a time, each on a working set. The elastic net then
uses the homotopy too, with its ridge held still, and `drift` corrects for that.
"""
