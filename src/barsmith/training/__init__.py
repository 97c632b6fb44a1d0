"""What every trained model shares: one Trainer, its batches, curves and checkpoints."""
