"""Learning scores from labels: labelled samples, folds, the calibrated model, and evidence."""
