# Every real value of the pipeline. Try one with, for example: dvc exp run -S lr=1e-5
# "paper" gives the published value where ours differs.

budget: quick # smoke, quick, cpu or full: only caps the work (src/barsmith/conf/budget)
seed: 0
lr: 5.0e-4 # GPT-2's learning rate (paper: 1e-5)
lexicon: src/barsmith/profanity/lexicon.csv # or a CSV file in the same columns, or surge (paper)

corpus: # each is a file or a folder
  rap: data/sample/rap # data/raw for your own or fetched lyrics
  songs: data/sample/songs # other genres, for the GAN
  news: data/sample/news # prose, for the GAN's discriminator

hardware:
  accelerator: auto # auto, cpu, cuda or mps
  precision: auto # the fastest that costs no quality; bf16 or fp32 turns int8 off (paper: fp32)
  devices: 1 # GPUs or CPU processes on each node
  nodes: 1
  cpu_watts: 30 # energy is this assumed power × training time
  gpu_watts: 250

genius: # needs GENIUS_ACCESS_TOKEN; songs go to data/raw
  artists: [] # names as Genius spells them; with none, there is no request
  rappers: false # true adds 89 American rappers, the scale of Raply's corpus
  max_songs: null # for each artist, most popular first; null takes all
  pause: 1.0 # seconds between requests

prepare:
  test_share: 0.1 # of the songs
  validation_share: 0.1
  split_seed: 0 # apart from `seed`, so that a seed sweep keeps its test songs and prompts
  keep_ad_libs: false # "(yeah)" after a bar would hide its rhyme

annotate:
  threshold: 0.05 # Mitislurs keeps the songs whose slur score is at most this
  quantile: null # or 0 to 1: take the threshold from the training songs' scores

gpt2: # Raply's two models
  base: openai-community/gpt2
  epochs: 3
  batch_size: 2 # blocks a step (paper: 32 couplets, about 4 blocks)
  block: 256 # tokens in a block of packed verses
  schedule: linear # warm-up, then decay to 0; or constant (paper)
  frozen: 0.5 # share of lower layers left as they are, with the embeddings (paper: 0)
  dropout: false # (paper: true)

sampling: # Raply's decoder
  top_k: 50
  temperature: 1.0 # (the paper's code: 1.4)
  min_tokens: 4 # of a line
  max_tokens: 50

writer:
  base: ibm-granite/granite-3.3-2b-instruct # any Hugging Face causal language model, or a folder
  tune: false # true fine-tunes it on the corpus; on a CPU, with HuggingFaceTB/SmolLM2-135M
  lr: 7.0e-4 # this and the keys below are for tuning, and mean what they do under gpt2
  epochs: 1.5 # more overfits a small corpus
  batch_size: 4
  block: 256
  schedule: linear
  frozen: 0.5
  dropout: false

search: # the writer's decoder
  density: 0.25 # 0 rhymes line ends only; 1 rhymes wherever it can, at the cost of sense
  candidates: 24 # drafts of a line at a time; more is slower and better
  temperature: 0.7

# The LSTM-GAN. Values are the paper's unless a comment says otherwise.
gan:
  data:
    name_share: 0.9 # a word capitalised this often in mid-line is a name (not given)
    generator_share: 0.7 # of the rap lines; the rest pre-train the discriminator
    song_share: 0.1 # of the generator's lines, replaced by other songs
    train_per_validation: 10
    context: 10 # words that the generator reads
    vector_size: 300
    epochs: 10 # of Word2Vec (not given)
    min_count: 2 # rarer words are unknown (not given)
  pretrain:
    layers: 2
    hidden_size: 512
    discriminator_size: 512
    generator_epochs: 20
    discriminator_epochs: 8
    every_word: true # learn from each word of a window (paper: false, only its last)
    batch_size: 64
    lr: 1.0e-3
    lr_decay: true # falls to 0 in a line (paper: false)
    weight_decay: 1.0e-4
  adversarial:
    epochs: 50
    rehearsal: 1.0 # weight of the next-word loss, for the softmax generator only (paper: 0)
    head_start: 30 # steps of the discriminator alone, softmax only (paper: 0)
    batch_size: 64
    lr: 1.0e-3
    lr_decay: true # (paper: false)
    weight_decay: 1.0e-4
  decode:
    loss: softmax # which generator is the main result; both are reported (paper: mse)
    temperature: 0.9 # softmax only; mse takes the nearest word

# The paper gives none of BERT's settings.
bert:
  model: google-bert/bert-base-uncased
  epochs: 3
  trained_layers: 4 # the top ones; 12 trains all of BERT
  mask_share: 0.15
  end_mask_share: 0.5 # of lines whose last token is masked too
  words: 8000 # the commonest whole-token words of the corpus may fill a mask
  batch_size: 32
  lr: 1.0e-4
  weight_decay: 0.01

# The paper gives no weights; these were chosen on validation lines.
enhance:
  masked_words: 3 # 1 to 3; each rhymes with its counterpart in the line before
  candidates: 2000 # of BERT's best words, scored for rhyme
  w1: 0.2 # against a difference in length
  w2: 0.0002 # against a low place in BERT's order
  w3: 0.1 # factor for repeating the target word

baseline:
  order: 3

evaluate:
  judge: openai-community/gpt2-medium # for a GPT-2 writer: HuggingFaceTB/SmolLM2-360M
  embedder: sentence-transformers/all-MiniLM-L6-v2 # for coherence
