# The first run and pull requests: minutes on two CPU cores.
prompts: {couplets: 100, verses: 8}
gpt2: {max_steps: 48, validation_blocks: 4, tiny: false}
perplexity: {verses: 16}
writer: {max_steps: 100, validation_blocks: 4, tiny: false}
search: {verses: 2}
evaluate: {tiny: false}
gan:
  data: {max_lines: 10000, max_words: 4000}
  pretrain: {max_steps: {discriminator: 200, mse: 30, softmax: 150}, max_validation: 128}
  adversarial: {max_steps: {mse: 10, softmax: 40}}
bert: {max_steps: 25, max_validation: 64}
baseline: {max_verses: 1000}
