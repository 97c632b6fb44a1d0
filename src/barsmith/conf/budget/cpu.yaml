# Real results without a GPU: an hour or two on two CPU cores.
prompts: {couplets: 1000, verses: 60}
gpt2: {max_steps: 900, validation_blocks: 16, tiny: false}
perplexity: {verses: 120}
writer: {max_steps: 1300, validation_blocks: 16, tiny: false}
search: {verses: 16}
evaluate: {tiny: false}
gan:
  data: {max_lines: 172866, max_words: 8000} # the paper's number of lines
  pretrain: {max_steps: {discriminator: 3000, mse: 400, softmax: 3000}, max_validation: 640}
  adversarial: {max_steps: {mse: 100, softmax: 300}}
bert: {max_steps: 250, max_validation: 256}
baseline: {max_verses: 8000}
