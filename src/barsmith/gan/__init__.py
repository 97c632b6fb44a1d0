"""The LSTM-GAN, its BERT rhyme enhancement and its n-gram baseline."""
