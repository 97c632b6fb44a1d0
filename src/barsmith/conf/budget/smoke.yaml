# Tiny random models, for tests. Nothing is downloaded.
prompts: {couplets: 8, verses: 2}
gpt2: {max_steps: 6, validation_blocks: 2, tiny: true}
perplexity: {verses: 4}
writer: {max_steps: 6, validation_blocks: 2, tiny: true}
search: {verses: 1}
evaluate: {tiny: true}
gan:
  data: {max_lines: 500, max_words: 500}
  pretrain: {tiny: true, max_steps: {discriminator: 10, mse: 5, softmax: 5}, max_validation: 64}
  adversarial: {max_steps: {mse: 4, softmax: 4}}
bert: {tiny: true, max_steps: 5, max_validation: 32}
baseline: {max_verses: 100}
