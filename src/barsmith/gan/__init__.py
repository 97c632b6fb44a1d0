"""The LSTM-GAN and its BERT rhyme enhancement."""
