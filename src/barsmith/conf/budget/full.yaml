# No caps, for a GPU.
prompts: {couplets: null, verses: null}
gpt2: {max_steps: null, validation_blocks: 256, tiny: false}
perplexity: {verses: null}
writer: {max_steps: null, validation_blocks: 256, tiny: false}
search: {verses: null}
evaluate: {tiny: false}
gan:
  data: {max_lines: null, max_words: null}
  pretrain: {max_steps: {}}
  adversarial: {max_steps: {}}
bert: {max_steps: null}
baseline: {max_verses: null}
