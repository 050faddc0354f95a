# Times glmnet or leaps for benchmarks/core.py, which writes the arguments and reads the answer.
# Usage: Rscript core_peers.R FOLDER ROWS REPEATS (leaps | ALPHA)
arguments <- commandArgs(trailingOnly = TRUE)
path <- function(name) file.path(arguments[1], name)
read <- function(name) readBin(path(name), "double", file.size(path(name)) / 8)
X <- matrix(read("X"), nrow = as.integer(arguments[2]), byrow = TRUE)
y <- read("y")

if (arguments[4] == "leaps") {
  loadNamespace("leaps")
  run <- function() leaps::regsubsets(X, y, nvmax = ncol(X), really.big = TRUE)
  answer <- function(fit) fit$ress[, 1]
} else {
  suppressMessages(loadNamespace("glmnet"))
  lambda <- read("lambdas")
  fold <- read("folds")
  run <- function() {
    suppressWarnings(glmnet::cv.glmnet(X, y, lambda = lambda, foldid = fold, alpha = as.numeric(arguments[4])))
  }
  answer <- function(fit) as.vector(coef(fit, s = "lambda.min"))[-1]
}

best <- Inf
for (attempt in seq_len(as.integer(arguments[3]))) {
  start <- Sys.time()
  fit <- run()
  best <- min(best, as.numeric(Sys.time() - start, units = "secs"))
}
chosen <- if (is.null(fit$index)) 0 else fit$index[1] - 1
writeBin(c(best, chosen, answer(fit)), path("answer"))
