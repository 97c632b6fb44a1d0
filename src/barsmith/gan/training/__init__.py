"""Pre-training and adversarial training."""
