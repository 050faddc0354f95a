"""The solvers behind `elastic_net`. Each works on a stack of problems at once, such as all the folds.

`path.solve_path` chooses among three, and checks every answer against the optimality conditions:

- `homotopy` follows the lasso's piecewise linear path exactly;
- `spectral` gets ridge at every λ from one eigendecomposition;
- `newton` solves the elastic net, and mends any fit of the other two that rounding has spoiled.
"""
