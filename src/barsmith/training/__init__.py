"""What every trained model shares: one Trainer, resuming and hardware."""
