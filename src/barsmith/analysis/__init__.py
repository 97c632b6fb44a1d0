"""`analyze`: one text's rhymes and scores."""
