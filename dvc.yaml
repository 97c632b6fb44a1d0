# Each stage lists the data, settings and code that it reads, and nothing else, so a change reruns
# only what it can affect. `make deps` rewrites the lists of code from the stages' imports.
# Curves and costs are plots and metrics, since a plain uncached output turns off DVC's run cache.
# Stages are run by src/run.py and live in src/barsmith/stages.

stages:
  fetch:
    desc: Get the listed artists' lyrics from Genius into data/raw
    cmd: python src/run.py fetch
    params: [genius]
    outs: [data/fetched.json]
    deps:
      - src/barsmith/lyrics/formats/folders.py
      - src/barsmith/lyrics/genius
      - src/barsmith/lyrics/workspace.py
      - src/barsmith/stages/fetch.py
      - src/barsmith/text/words.py
      - src/barsmith/utils/files.py

  prepare:
    desc: Keep the verses, drop duplicates, and split by song
    cmd: python src/run.py prepare
    params: [corpus.rap, prepare]
    outs: [data/prepared]
    deps:
      - ${corpus.rap}
      - data/fetched.json
      - src/barsmith/lyrics/duplicates.py
      - src/barsmith/lyrics/filters.py
      - src/barsmith/lyrics/formats
      - src/barsmith/lyrics/headers.py
      - src/barsmith/lyrics/lines.py
      - src/barsmith/lyrics/reading.py
      - src/barsmith/lyrics/sections.py
      - src/barsmith/lyrics/song.py
      - src/barsmith/lyrics/split.py
      - src/barsmith/lyrics/verse_finder.py
      - src/barsmith/lyrics/workspace.py
      - src/barsmith/stages/prepare.py
      - src/barsmith/text/words.py
      - src/barsmith/utils/files.py

  annotate:
    desc: Score profanity, and build the Slurs and Mitislurs corpora
    cmd: python src/run.py annotate
    params: [lexicon, annotate]
    outs: [data/annotated, models/lexicon.csv]
    metrics:
      - metrics/corpus.json: {cache: false}
    deps:
      - data/prepared
      - ${lexicon}
      - src/barsmith/lyrics/formats/csv_rows.py
      - src/barsmith/lyrics/formats/plain_text.py
      - src/barsmith/lyrics/song.py
      - src/barsmith/profanity/corpus.py
      - src/barsmith/profanity/lexicon.csv
      - src/barsmith/profanity/lexicon.py
      - src/barsmith/profanity/matcher.py
      - src/barsmith/profanity/rules.toml
      - src/barsmith/profanity/score.py
      - src/barsmith/profanity/spellings.py
      - src/barsmith/profanity/surge.py
      - src/barsmith/profanity/tokens.py
      - src/barsmith/stages/annotate.py
      - src/barsmith/text/lemmas.py
      - src/barsmith/text/words.py
      - src/barsmith/utils/files.py

  prompts:
    desc: Choose the test passages that every model continues
    cmd: python src/run.py prompts
    params:
      - seed
      - src/barsmith/conf/budget/${budget}.yaml: [prompts]
    outs: [data/prompts.json]
    deps:
      - data/prepared
      - src/barsmith/lyrics/prompts.py
      - src/barsmith/lyrics/song.py
      - src/barsmith/stages/prompts.py
      - src/barsmith/utils/files.py

  train_gpt2:
    foreach: [slurs, mitislurs]
    do:
      desc: Fine-tune GPT-2, as Raply does
      cmd: python src/run.py train_gpt2 ${item}
      params:
        - seed
        - hardware
        - lr
        - gpt2
        - src/barsmith/conf/budget/${budget}.yaml: [gpt2]
      outs:
        - models/${item}
      plots:
        - metrics/curves/${item}.csv: {x: step, cache: false}
      metrics:
        - metrics/cost/${item}.json: {cache: false}
      deps:
        - data/annotated/${item}
        - src/barsmith/lm/network
        - src/barsmith/lm/training
        - src/barsmith/lyrics/song.py
        - src/barsmith/raply
        - src/barsmith/stages/records.py
        - src/barsmith/stages/train_gpt2.py
        - src/barsmith/training
        - src/barsmith/utils/files.py
        - src/barsmith/utils/hardware.py
        - src/barsmith/utils/hub.py
        - src/barsmith/utils/process.py

  generate:
    foreach: [slurs, mitislurs]
    do:
      desc: Continue the test prompts by top-k sampling
      cmd: python src/run.py generate ${item}
      params: [seed, hardware.accelerator, hardware.precision, sampling]
      outs: ["data/generated/${item}.json"]
      deps:
        - data/prompts.json
        - models/${item}
        - src/barsmith/generation/interface.py
        - src/barsmith/lm/decoding/batch.py
        - src/barsmith/lm/decoding/inference.py
        - src/barsmith/lm/decoding/kv_cache.py
        - src/barsmith/lm/network
        - src/barsmith/lyrics/prompts.py
        - src/barsmith/lyrics/song.py
        - src/barsmith/raply
        - src/barsmith/raply/decoding
        - src/barsmith/stages/generate.py
        - src/barsmith/text/words.py
        - src/barsmith/utils/files.py
        - src/barsmith/utils/hardware.py
        - src/barsmith/utils/hub.py
        - src/barsmith/utils/process.py

  perplexity:
    desc: Score both GPT-2 models, and the untuned one, on the test verses
    cmd: python src/run.py perplexity
    params:
      - seed
      - hardware.accelerator
      - hardware.precision
      - gpt2.base
      - src/barsmith/conf/budget/${budget}.yaml: [perplexity, gpt2.tiny]
    outs: [data/generated/perplexity.json]
    deps:
      - data/annotated
      - models/slurs
      - models/mitislurs
      - src/barsmith/lm/decoding/inference.py
      - src/barsmith/lm/network/head.py
      - src/barsmith/lm/network/loading.py
      - src/barsmith/lm/network/tiny.py
      - src/barsmith/lyrics/song.py
      - src/barsmith/metrics/bootstrap.py
      - src/barsmith/metrics/perplexity.py
      - src/barsmith/raply
      - src/barsmith/stages/perplexity.py
      - src/barsmith/utils/files.py
      - src/barsmith/utils/hardware.py
      - src/barsmith/utils/hub.py
      - src/barsmith/utils/process.py

  train_writer:
    desc: Fine-tune the writer's language model
    cmd: python src/run.py train_writer
    params:
      - seed
      - hardware
      - writer
      - src/barsmith/conf/budget/${budget}.yaml: [writer]
    outs:
      - models/writer
    plots:
      - metrics/curves/writer.csv: {x: step, cache: false}
    metrics:
      - metrics/cost/writer.json: {cache: false}
    deps:
      - data/prepared
      - src/barsmith/lm/network
      - src/barsmith/lm/training
      - src/barsmith/lyrics/formats/csv_rows.py
      - src/barsmith/lyrics/formats/plain_text.py
      - src/barsmith/lyrics/song.py
      - src/barsmith/phonetics/endings.py
      - src/barsmith/phonetics/pronounce.py
      - src/barsmith/phonetics/spelling.py
      - src/barsmith/phonetics/syllables.py
      - src/barsmith/profanity/lexicon.csv
      - src/barsmith/profanity/lexicon.py
      - src/barsmith/profanity/matcher.py
      - src/barsmith/profanity/rules.toml
      - src/barsmith/profanity/sensitive.py
      - src/barsmith/profanity/spellings.py
      - src/barsmith/profanity/surge.py
      - src/barsmith/profanity/tokens.py
      - src/barsmith/stages/records.py
      - src/barsmith/stages/train_writer.py
      - src/barsmith/text
      - src/barsmith/training
      - src/barsmith/utils/files.py
      - src/barsmith/utils/hardware.py
      - src/barsmith/utils/hub.py
      - src/barsmith/utils/process.py
      - src/barsmith/writer/corpus
      - src/barsmith/writer/training

  generate_writer:
    desc: Continue the test prompts by constrained search
    cmd: python src/run.py generate_writer
    params:
      - seed
      - hardware.accelerator
      - hardware.precision
      - search
      - src/barsmith/conf/budget/${budget}.yaml: [search]
    outs: [data/generated/writer.json]
    deps:
      - data/prompts.json
      - models/writer
      - models/lexicon.csv
      - src/barsmith/generation/request.py
      - src/barsmith/generation/scheme.py
      - src/barsmith/lm/decoding/inference.py
      - src/barsmith/lm/decoding/kv_cache.py
      - src/barsmith/lm/decoding/token_tree.py
      - src/barsmith/lm/network/head.py
      - src/barsmith/lm/network/loading.py
      - src/barsmith/lm/network/tiny.py
      - src/barsmith/lyrics/formats/csv_rows.py
      - src/barsmith/lyrics/formats/plain_text.py
      - src/barsmith/lyrics/prompts.py
      - src/barsmith/lyrics/song.py
      - src/barsmith/phonetics
      - src/barsmith/profanity/lexicon.csv
      - src/barsmith/profanity/lexicon.py
      - src/barsmith/profanity/matcher.py
      - src/barsmith/profanity/rules.toml
      - src/barsmith/profanity/sensitive.py
      - src/barsmith/profanity/spellings.py
      - src/barsmith/profanity/surge.py
      - src/barsmith/profanity/tokens.py
      - src/barsmith/rhyme/density.py
      - src/barsmith/rhyme/rimes.py
      - src/barsmith/rhyme/similarity.py
      - src/barsmith/rhyme/weights/sounds.json
      - src/barsmith/stages/generate_writer.py
      - src/barsmith/text
      - src/barsmith/utils/files.py
      - src/barsmith/utils/hardware.py
      - src/barsmith/utils/hub.py
      - src/barsmith/utils/process.py
      - src/barsmith/writer/corpus
      - src/barsmith/writer/decoding
      - src/barsmith/writer/decoding/rules

  embed:
    desc: Learn Word2Vec and tf-idf, and fill the GAN's loaders
    cmd: python src/run.py embed
    params:
      - seed
      - corpus.songs
      - corpus.news
      - gan.data
      - src/barsmith/conf/budget/${budget}.yaml: [gan.data]
    outs: [models/embeddings, data/loaders.safetensors]
    deps:
      - data/prepared
      - ${corpus.songs}
      - ${corpus.news}
      - src/barsmith/gan/data
      - src/barsmith/gan/network/constants.py
      - src/barsmith/lyrics/duplicates.py
      - src/barsmith/lyrics/filters.py
      - src/barsmith/lyrics/formats
      - src/barsmith/lyrics/headers.py
      - src/barsmith/lyrics/lines.py
      - src/barsmith/lyrics/prose.py
      - src/barsmith/lyrics/reading.py
      - src/barsmith/lyrics/sections.py
      - src/barsmith/lyrics/song.py
      - src/barsmith/lyrics/verse_finder.py
      - src/barsmith/lyrics/workspace.py
      - src/barsmith/stages/embed.py
      - src/barsmith/text/lemmas.py
      - src/barsmith/text/words.py
      - src/barsmith/utils/files.py

  pretrain:
    desc: Pre-train the discriminator, and a generator for each loss
    cmd: python src/run.py pretrain
    params:
      - seed
      - hardware
      - gan.data.context
      - gan.pretrain
      - src/barsmith/conf/budget/${budget}.yaml: [gan.pretrain]
    outs:
      - models/pretrained
    plots:
      - metrics/curves/discriminator.csv: {x: step, cache: false}
      - metrics/curves/generator_mse.csv: {x: step, cache: false}
      - metrics/curves/generator_softmax.csv: {x: step, cache: false}
    metrics:
      - metrics/cost/discriminator.json: {cache: false}
      - metrics/cost/generator_mse.json: {cache: false}
      - metrics/cost/generator_softmax.json: {cache: false}
    deps:
      - models/embeddings
      - data/loaders.safetensors
      - src/barsmith/gan/data/embeddings.py
      - src/barsmith/gan/data/loaders.py
      - src/barsmith/gan/network
      - src/barsmith/gan/training
      - src/barsmith/stages/pretrain.py
      - src/barsmith/stages/records.py
      - src/barsmith/training
      - src/barsmith/utils/files.py
      - src/barsmith/utils/hardware.py
      - src/barsmith/utils/process.py

  train_gan:
    desc: Train the generators against the discriminator
    cmd: python src/run.py train_gan
    params:
      - seed
      - hardware
      - gan.adversarial
      - src/barsmith/conf/budget/${budget}.yaml: [gan.adversarial]
    outs:
      - models/gan
    plots:
      - metrics/curves/adversarial_mse.csv: {x: step, cache: false}
      - metrics/curves/adversarial_softmax.csv: {x: step, cache: false}
    metrics:
      - metrics/cost/adversarial_mse.json: {cache: false}
      - metrics/cost/adversarial_softmax.json: {cache: false}
    deps:
      - models/pretrained
      - data/loaders.safetensors
      - src/barsmith/gan/data/loaders.py
      - src/barsmith/gan/network
      - src/barsmith/gan/training
      - src/barsmith/stages/records.py
      - src/barsmith/stages/train_gan.py
      - src/barsmith/training
      - src/barsmith/utils/files.py
      - src/barsmith/utils/hardware.py
      - src/barsmith/utils/process.py

  train_bert:
    desc: Fine-tune BERT on rap lines, for rhyme enhancement
    cmd: python src/run.py train_bert
    params:
      - seed
      - hardware
      - bert
      - src/barsmith/conf/budget/${budget}.yaml: [bert]
    outs:
      - models/bert
    plots:
      - metrics/curves/bert.csv: {x: step, cache: false}
    metrics:
      - metrics/cost/bert.json: {cache: false}
    deps:
      - data/prepared
      - src/barsmith/gan/bert
      - src/barsmith/lyrics/song.py
      - src/barsmith/stages/records.py
      - src/barsmith/stages/train_bert.py
      - src/barsmith/text/words.py
      - src/barsmith/training
      - src/barsmith/utils/files.py
      - src/barsmith/utils/hardware.py
      - src/barsmith/utils/hub.py
      - src/barsmith/utils/process.py

  generate_gan:
    desc: Continue the test prompts after each of the second paper's steps
    cmd: python src/run.py generate_gan
    params: [seed, hardware.accelerator, hardware.precision, gan.decode, enhance]
    outs: [data/generated/gan.json]
    deps:
      - data/prompts.json
      - data/loaders.safetensors
      - models/embeddings
      - models/pretrained
      - models/gan
      - models/bert
      - src/barsmith/gan
      - src/barsmith/gan/bert/masking.py
      - src/barsmith/gan/data/embeddings.py
      - src/barsmith/gan/data/loaders.py
      - src/barsmith/gan/data/terms.py
      - src/barsmith/gan/decoding
      - src/barsmith/gan/network
      - src/barsmith/generation/interface.py
      - src/barsmith/generation/line_by_line.py
      - src/barsmith/lyrics/prompts.py
      - src/barsmith/lyrics/song.py
      - src/barsmith/metrics/bootstrap.py
      - src/barsmith/phonetics/pronounce.py
      - src/barsmith/phonetics/spelling.py
      - src/barsmith/phonetics/syllables.py
      - src/barsmith/stages/generate_gan.py
      - src/barsmith/text/lemmas.py
      - src/barsmith/text/words.py
      - src/barsmith/utils/files.py
      - src/barsmith/utils/hardware.py
      - src/barsmith/utils/hub.py

  train_baseline:
    desc: Count the n-gram baseline
    cmd: python src/run.py train_baseline
    params:
      - seed
      - baseline
      - src/barsmith/conf/budget/${budget}.yaml: [baseline]
    outs: [models/baseline]
    deps:
      - data/prepared
      - src/barsmith/baselines/training
      - src/barsmith/gan/network/constants.py
      - src/barsmith/lyrics/song.py
      - src/barsmith/stages/train_baseline.py
      - src/barsmith/text/words.py
      - src/barsmith/utils/files.py

  generate_baseline:
    desc: Continue the test prompts with the n-gram baseline
    cmd: python src/run.py generate_baseline
    params: [seed]
    outs: [data/generated/baseline.json]
    deps:
      - data/prompts.json
      - models/baseline
      - src/barsmith/baselines/decoding
      - src/barsmith/gan/network/constants.py
      - src/barsmith/generation/interface.py
      - src/barsmith/generation/line_by_line.py
      - src/barsmith/lyrics/prompts.py
      - src/barsmith/lyrics/song.py
      - src/barsmith/stages/generate_baseline.py
      - src/barsmith/text/words.py
      - src/barsmith/utils/files.py

  evaluate:
    desc: Score every model's verses, and the human ones
    cmd: python src/run.py evaluate
    params:
      - seed
      - hardware.accelerator
      - hardware.precision
      - evaluate
      - src/barsmith/conf/budget/${budget}.yaml: [evaluate]
    outs:
      - metrics/signatures.json: {cache: false}
    metrics:
      - metrics/human.json: {cache: false}
      - metrics/slurs.json: {cache: false}
      - metrics/mitislurs.json: {cache: false}
      - metrics/gan.json: {cache: false}
      - metrics/baseline.json: {cache: false}
      - metrics/writer.json: {cache: false}
    deps:
      - data/prepared
      - data/prompts.json
      - data/generated
      - models/lexicon.csv
      - src/barsmith/lm/decoding/inference.py
      - src/barsmith/lm/network/head.py
      - src/barsmith/lm/network/loading.py
      - src/barsmith/lm/network/tiny.py
      - src/barsmith/lyrics/formats/csv_rows.py
      - src/barsmith/lyrics/formats/plain_text.py
      - src/barsmith/lyrics/song.py
      - src/barsmith/metrics/bootstrap.py
      - src/barsmith/metrics/coherence.py
      - src/barsmith/metrics/counts.py
      - src/barsmith/metrics/judge.py
      - src/barsmith/metrics/loading.py
      - src/barsmith/metrics/scorer.py
      - src/barsmith/metrics/smog.py
      - src/barsmith/model_names.py
      - src/barsmith/phonetics/endings.py
      - src/barsmith/phonetics/pronounce.py
      - src/barsmith/phonetics/spelling.py
      - src/barsmith/phonetics/syllables.py
      - src/barsmith/profanity/lexicon.csv
      - src/barsmith/profanity/lexicon.py
      - src/barsmith/profanity/matcher.py
      - src/barsmith/profanity/rules.toml
      - src/barsmith/profanity/score.py
      - src/barsmith/profanity/spellings.py
      - src/barsmith/profanity/surge.py
      - src/barsmith/profanity/tokens.py
      - src/barsmith/rhyme/density.py
      - src/barsmith/stages/evaluate.py
      - src/barsmith/text
      - src/barsmith/utils/files.py
      - src/barsmith/utils/hardware.py
      - src/barsmith/utils/hub.py
      - src/barsmith/utils/process.py

  report:
    desc: Print the results, draw the plots, and write data/report/index.html
    cmd: python src/run.py report
    params: [budget]
    outs:
      - data/report # quotes lyrics, so it stays out of Git
      - metrics/plots: {cache: false}
    deps:
      - data/annotated/profanity.json
      - data/prompts.json
      - data/generated
      - models/lexicon.csv
      - metrics/corpus.json
      - metrics/human.json
      - metrics/slurs.json
      - metrics/mitislurs.json
      - metrics/gan.json
      - metrics/baseline.json
      - metrics/writer.json
      - metrics/signatures.json
      - metrics/curves
      - metrics/cost
      - src/barsmith/lyrics/formats/csv_rows.py
      - src/barsmith/lyrics/formats/plain_text.py
      - src/barsmith/profanity/lexicon.csv
      - src/barsmith/profanity/lexicon.py
      - src/barsmith/profanity/matcher.py
      - src/barsmith/profanity/rules.toml
      - src/barsmith/profanity/spellings.py
      - src/barsmith/profanity/surge.py
      - src/barsmith/profanity/tokens.py
      - src/barsmith/reporting/figures.py
      - src/barsmith/reporting/measures.py
      - src/barsmith/reporting/page.html
      - src/barsmith/reporting/page.py
      - src/barsmith/reporting/rendering.py
      - src/barsmith/reporting/results.py
      - src/barsmith/reporting/tables.py
      - src/barsmith/reporting/targets.py
      - src/barsmith/stages/report.py
      - src/barsmith/text/lemmas.py
      - src/barsmith/text/words.py
      - src/barsmith/utils/files.py

plots:
  - Fine-tuning:
      x: step
      y:
        metrics/curves/slurs.csv: train_loss
        metrics/curves/mitislurs.csv: train_loss
        metrics/curves/writer.csv: train_loss
  - BERT:
      x: step
      y: {metrics/curves/bert.csv: train_loss}
  - GAN pre-training:
      x: step
      y:
        metrics/curves/generator_softmax.csv: train_loss
        metrics/curves/generator_mse.csv: train_loss
        metrics/curves/discriminator.csv: train_loss
  - GAN adversarial training:
      x: step
      y:
        metrics/curves/adversarial_softmax.csv: minimax_loss
        metrics/curves/adversarial_mse.csv: minimax_loss
