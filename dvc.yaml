# Each stage lists the settings, data and code that it reads, so a change reruns only what it can
# affect. A training stage lists its text, never the code that chose it. `make deps` checks the lists.
# Curves are plots, and counts are metrics, since a plain uncached output turns off DVC's run cache.

stages:
  fetch:
    desc: Get the listed artists' lyrics from Genius into data/raw
    cmd: python src/run.py fetch
    params: [genius]
    deps: [src/barsmith/stages/fetch.py, src/barsmith/text/words.py, src/barsmith/lyrics/genius,
      src/barsmith/lyrics/formats/folders.py, src/barsmith/lyrics/workspace.py]
    outs: [data/fetched.json]

  find_sources:
    desc: Check that the corpora and the lexicon are there, before anything is deleted
    cmd: python src/run.py find_sources
    params: [corpus, lexicon]
    deps: [data/fetched.json, src/barsmith/stages/find_sources.py]
    outs: [data/sources_found: {cache: false}]

  prepare:
    desc: Keep the verses, drop duplicates, and split by song
    cmd: python src/run.py prepare
    params: [corpus.rap, prepare]
    deps: ["${corpus.rap}", data/sources_found,
      src/barsmith/stages/prepare.py, src/barsmith/lyrics, src/barsmith/text]
    outs: [data/prepared: {persist: true}] # stays, should the corpus go missing

  annotate:
    desc: Score profanity, and build the Slurs and Mitislurs corpora
    cmd: python src/run.py annotate
    params: [lexicon, annotate]
    deps: [data/prepared, "${lexicon}", src/barsmith/stages/annotate.py,
      src/barsmith/profanity, src/barsmith/lyrics, src/barsmith/text]
    outs: [data/annotated, models/lexicon.csv, models/lexicon.checksums.json]
    metrics: [metrics/corpus.json: {cache: false}]

  index_corpus:
    desc: Index the lyrics that no model may copy
    cmd: python src/run.py index_corpus
    deps: [data/prepared, src/barsmith/stages/index_corpus.py, src/barsmith/safety/sources.py,
      src/barsmith/lyrics/song.py, src/barsmith/text/copy_index.py, src/barsmith/text/words.py]
    outs: [models/copy_index.npy, models/copy_index.checksums.json]

  prompts:
    desc: Choose the test passages that every model continues
    cmd: python src/run.py prompts
    params: [prepare.split_seed, "src/barsmith/conf/budget/${budget}.yaml": [prompts]]
    deps: [data/prepared, src/barsmith/stages/prompts.py, src/barsmith/lyrics, src/barsmith/text]
    outs: [data/prompts.json]

  # Raply

  train_gpt2:
    foreach: [slurs, mitislurs]
    do:
      desc: Fine-tune GPT-2, as Raply does
      cmd: python src/run.py train_gpt2 ${item}
      params: [seed, lr, gpt2, "src/barsmith/conf/budget/${budget}.yaml": [gpt2],
        hardware.accelerator, hardware.precision, hardware.devices, hardware.nodes]
      deps: ["data/annotated/${item}", src/barsmith/stages/train_gpt2.py,
        src/barsmith/raply/format.py, src/barsmith/lm/network, src/barsmith/lm/training,
        src/barsmith/training, src/barsmith/stages/records.py, src/barsmith/lyrics/song.py,
        src/barsmith/utils/hardware.py, src/barsmith/utils/hub.py, src/barsmith/kernels]
      outs: ["models/${item}", "data/timings/${item}.json"]
      plots: ["metrics/curves/${item}.csv": {x: step, cache: false}]

  generate:
    foreach: [slurs, mitislurs]
    do:
      desc: Continue the test prompts by top-k sampling
      cmd: python src/run.py generate ${item}
      params: [seed, sampling, hardware.accelerator, hardware.precision]
      deps: [data/prompts.json, "models/${item}", src/barsmith/stages/generate.py,
        src/barsmith/raply, src/barsmith/lm/network, src/barsmith/lm/decoding,
        src/barsmith/generation, src/barsmith/registry.py, src/barsmith/profanity,
        src/barsmith/safety, src/barsmith/writer/corpus/folder.py,
        src/barsmith/writer/rules/examples.py, src/barsmith/writer/rules/examples.txt,
        src/barsmith/lyrics, src/barsmith/text,
        src/barsmith/utils/hardware.py, src/barsmith/utils/hub.py, src/barsmith/kernels]
      outs: ["data/generated/${item}.json"]

  perplexity:
    desc: Score both GPT-2 models, and the untuned one, on the test verses
    cmd: python src/run.py perplexity
    params: [seed, prepare.split_seed, gpt2.base, hardware.accelerator, hardware.precision,
      "src/barsmith/conf/budget/${budget}.yaml": [perplexity, gpt2.tiny]]
    deps: [data/annotated/slurs, data/annotated/mitislurs, models/slurs, models/mitislurs,
      src/barsmith/stages/perplexity.py, src/barsmith/metrics/perplexity.py,
      src/barsmith/raply/format.py, src/barsmith/lm/network, src/barsmith/lm/decoding,
      src/barsmith/lyrics/song.py, src/barsmith/utils/hardware.py, src/barsmith/utils/hub.py,
      src/barsmith/kernels]
    outs: [data/generated/perplexity.json]

  # The writer

  prepare_writer:
    desc: Choose the writer's text, if writer.tune is set
    cmd: python src/run.py prepare_writer
    params: [seed, writer, "src/barsmith/conf/budget/${budget}.yaml": [writer]]
    deps: [data/prepared, src/barsmith/stages/prepare_writer.py,
      src/barsmith/writer/corpus, src/barsmith/writer/training, src/barsmith/phonetics,
      src/barsmith/profanity, src/barsmith/lyrics, src/barsmith/text]
    outs: [data/writer]

  train_writer:
    desc: Make the writer's folder, and fine-tune its model if writer.tune is set
    cmd: python src/run.py train_writer
    params: [seed, writer, "src/barsmith/conf/budget/${budget}.yaml": [writer],
      hardware.accelerator, hardware.precision, hardware.devices, hardware.nodes]
    deps: [data/writer, src/barsmith/stages/train_writer.py, src/barsmith/writer/corpus,
      src/barsmith/lm/network, src/barsmith/lm/training,
      src/barsmith/training, src/barsmith/stages/records.py,
      src/barsmith/utils/hardware.py, src/barsmith/utils/hub.py, src/barsmith/kernels]
    outs: [models/writer, data/timings/writer.json]
    plots: [metrics/curves/writer.csv: {x: step, cache: false}]

  generate_writer:
    desc: Continue the test prompts by sampling couplets for a critic
    cmd: python src/run.py generate writer
    params: [seed, writer.base, search, "src/barsmith/conf/budget/${budget}.yaml": [search, evaluate],
      hardware.accelerator, hardware.precision]
    deps: [data/prompts.json, models/writer, models/lexicon.csv, models/copy_index.npy,
      src/barsmith/stages/generate.py,
      src/barsmith/writer/corpus, src/barsmith/writer/decoding, src/barsmith/writer/rules,
      src/barsmith/safety, src/barsmith/conf/writer.py, src/barsmith/flow/stress.py,
      src/barsmith/lm/network, src/barsmith/lm/decoding, src/barsmith/rhyme, src/barsmith/phonetics,
      src/barsmith/generation, src/barsmith/registry.py, src/barsmith/profanity,
      src/barsmith/lyrics, src/barsmith/text,
      src/barsmith/utils/hardware.py, src/barsmith/utils/hub.py, src/barsmith/kernels]
    outs: [data/generated/writer.json]

  # The LSTM-GAN

  embed:
    desc: Learn Word2Vec and tf-idf, and fill the GAN's loaders
    cmd: python src/run.py embed
    params: [seed, corpus.songs, corpus.news, gan.data,
      "src/barsmith/conf/budget/${budget}.yaml": [gan.data]]
    deps: [data/prepared, "${corpus.songs}", "${corpus.news}", src/barsmith/stages/embed.py,
      src/barsmith/gan/data, src/barsmith/gan/network/constants.py, src/barsmith/lyrics,
      src/barsmith/text/words.py, src/barsmith/text/lemmas.py, src/barsmith/text/names.py]
    outs: [models/embeddings, data/loaders.safetensors]

  pretrain:
    desc: Pre-train the discriminator, and a generator for each loss
    cmd: python src/run.py pretrain
    params: [seed, gan.data.context, gan.pretrain,
      "src/barsmith/conf/budget/${budget}.yaml": [gan.pretrain],
      hardware.accelerator, hardware.precision, hardware.devices, hardware.nodes]
    deps: [models/embeddings, data/loaders.safetensors, src/barsmith/stages/pretrain.py,
      src/barsmith/gan/data, src/barsmith/gan/network, src/barsmith/gan/training,
      src/barsmith/training, src/barsmith/stages/records.py, src/barsmith/utils/hardware.py]
    outs: [models/pretrained, data/timings/discriminator.json,
      data/timings/generator_mse.json, data/timings/generator_softmax.json]
    plots:
      - metrics/curves/discriminator.csv: {x: step, cache: false}
      - metrics/curves/generator_mse.csv: {x: step, cache: false}
      - metrics/curves/generator_softmax.csv: {x: step, cache: false}

  train_gan:
    desc: Train the generators against the discriminator
    cmd: python src/run.py train_gan
    params: [seed, gan.adversarial, "src/barsmith/conf/budget/${budget}.yaml": [gan.adversarial],
      hardware.accelerator, hardware.precision, hardware.devices, hardware.nodes]
    deps: [models/pretrained, data/loaders.safetensors, src/barsmith/stages/train_gan.py,
      src/barsmith/gan/data, src/barsmith/gan/network, src/barsmith/gan/training,
      src/barsmith/training, src/barsmith/stages/records.py, src/barsmith/utils/hardware.py]
    outs: [models/gan, data/timings/adversarial_mse.json, data/timings/adversarial_softmax.json]
    plots:
      - metrics/curves/adversarial_mse.csv: {x: step, cache: false}
      - metrics/curves/adversarial_softmax.csv: {x: step, cache: false}

  train_bert:
    desc: Fine-tune BERT on rap lines, for rhyme enhancement
    cmd: python src/run.py train_bert
    params: [seed, bert, "src/barsmith/conf/budget/${budget}.yaml": [bert],
      hardware.accelerator, hardware.precision, hardware.devices, hardware.nodes]
    deps: [data/prepared, src/barsmith/stages/train_bert.py, src/barsmith/gan/bert,
      src/barsmith/training, src/barsmith/stages/records.py, src/barsmith/lyrics/song.py,
      src/barsmith/text/words.py, src/barsmith/utils/hardware.py, src/barsmith/utils/hub.py]
    outs: [models/bert, data/timings/bert.json]
    plots: [metrics/curves/bert.csv: {x: step, cache: false}]

  generate_gan:
    desc: Continue the test prompts after each of the second paper's steps
    cmd: python src/run.py generate_gan
    params: [seed, gan.decode, enhance, hardware.accelerator, hardware.precision]
    deps: [data/prompts.json, data/loaders.safetensors, models/embeddings, models/pretrained,
      models/gan, models/bert, src/barsmith/stages/generate_gan.py, src/barsmith/gan,
      src/barsmith/generation, src/barsmith/safety, src/barsmith/phonetics,
      src/barsmith/profanity, src/barsmith/lyrics, src/barsmith/text,
      src/barsmith/utils/hardware.py, src/barsmith/utils/hub.py, src/barsmith/kernels]
    outs: [data/generated/gan.json]

  # The baseline and the controls

  train_baseline:
    desc: Count the n-gram baseline
    cmd: python src/run.py train_baseline
    params: [seed, baseline, "src/barsmith/conf/budget/${budget}.yaml": [baseline]]
    deps: [data/prepared, src/barsmith/stages/train_baseline.py, src/barsmith/baselines/training,
      src/barsmith/gan/network/constants.py, src/barsmith/lyrics/song.py,
      src/barsmith/text/words.py]
    outs: [models/baseline]

  generate_baseline:
    desc: Continue the test prompts with the n-gram baseline
    cmd: python src/run.py generate baseline
    params: [seed]
    deps: [data/prompts.json, models/baseline, src/barsmith/stages/generate.py,
      src/barsmith/baselines, src/barsmith/gan/network/constants.py, src/barsmith/generation,
      src/barsmith/safety, src/barsmith/writer/corpus/folder.py, src/barsmith/utils/hub.py,
      src/barsmith/kernels,
      src/barsmith/writer/rules/examples.py, src/barsmith/writer/rules/examples.txt,
      src/barsmith/registry.py, src/barsmith/profanity, src/barsmith/lyrics, src/barsmith/text]
    outs: [data/generated/baseline.json]

  generate_controls:
    desc: Continue the test prompts by retrieval, and by the writer's search over a random network
    cmd: python src/run.py generate_controls
    params: [seed, search, "src/barsmith/conf/budget/${budget}.yaml": [search, baseline, evaluate]]
    deps: [data/prompts.json, data/prepared, models/lexicon.csv, models/copy_index.npy,
      src/barsmith/stages/generate_controls.py, src/barsmith/controls, src/barsmith/registry.py,
      src/barsmith/writer/corpus, src/barsmith/writer/decoding, src/barsmith/writer/rules,
      src/barsmith/safety, src/barsmith/conf/writer.py, src/barsmith/flow/stress.py,
      src/barsmith/lm/network, src/barsmith/lm/decoding, src/barsmith/rhyme, src/barsmith/phonetics,
      src/barsmith/generation, src/barsmith/profanity, src/barsmith/lyrics, src/barsmith/text,
      src/barsmith/utils/hardware.py, src/barsmith/utils/hub.py, src/barsmith/kernels]
    outs: [data/generated/retrieval.json, data/generated/untrained.json]

  # Results

  evaluate_human:
    desc: Score the human continuations of the test prompts
    cmd: python src/run.py evaluate human
    params: [evaluate, "src/barsmith/conf/budget/${budget}.yaml": [evaluate, search.verses],
      hardware.accelerator, hardware.precision]
    deps: [data/prompts.json, data/prepared, models/lexicon.csv,
      src/barsmith/stages/evaluate.py, src/barsmith/metrics, src/barsmith/rhyme,
      src/barsmith/phonetics, src/barsmith/profanity, src/barsmith/lyrics, src/barsmith/text,
      src/barsmith/safety, src/barsmith/lm/network, src/barsmith/lm/decoding,
      src/barsmith/utils/hardware.py, src/barsmith/utils/hub.py, src/barsmith/kernels]
    outs: [metrics/signatures.json: {cache: false}]
    metrics: [metrics/human.json: {cache: false}, metrics/counts/human.json: {cache: false}]

  evaluate:
    foreach: # each model, with one more file that its scores rest on
      slurs: data/generated/perplexity.json
      mitislurs: data/generated/perplexity.json
      gan: data/prompts.json
      baseline: data/prompts.json
      writer: data/prompts.json
      retrieval: data/prompts.json
      untrained: data/prompts.json
    do:
      desc: Score one model's verses
      cmd: python src/run.py evaluate ${key}
      params: [evaluate, "src/barsmith/conf/budget/${budget}.yaml": [evaluate],
        hardware.accelerator, hardware.precision]
      deps: ["data/generated/${key}.json", "${item}", data/prepared, models/lexicon.csv,
        data/prompts.json, metrics/signatures.json, # so `dvc repro evaluate` scores people too
        src/barsmith/stages/evaluate.py, src/barsmith/metrics, src/barsmith/rhyme,
        src/barsmith/phonetics, src/barsmith/profanity, src/barsmith/lyrics, src/barsmith/text,
        src/barsmith/safety, src/barsmith/lm/network, src/barsmith/lm/decoding,
        src/barsmith/utils/hardware.py, src/barsmith/utils/hub.py, src/barsmith/kernels]
      metrics: ["metrics/${key}.json": {cache: false}, "metrics/counts/${key}.json": {cache: false}]

  cost:
    desc: Estimate each training run's energy
    cmd: python src/run.py cost
    params: [hardware.cpu_watts, hardware.gpu_watts]
    deps: [data/timings, src/barsmith/stages/cost.py]
    metrics: [metrics/cost: {cache: false}]

  find_outside:
    desc: Notice the systems that `barsmith score` added, so that the report has them
    cmd: python src/run.py find_outside
    deps: [src/barsmith/stages/find_outside.py]
    outs: [metrics/outside: {persist: true, cache: false}]

  report:
    desc: Print the results, draw the plots, and write data/report/index.html
    cmd: python src/run.py report
    params: [budget]
    deps: [metrics/slurs.json, metrics/mitislurs.json, metrics/gan.json, metrics/baseline.json,
      metrics/writer.json, metrics/human.json, metrics/corpus.json, metrics/signatures.json,
      metrics/retrieval.json, metrics/untrained.json, metrics/outside, metrics/counts,
      metrics/curves, metrics/cost, data/annotated/profanity.json, data/prompts.json,
      data/generated, models/lexicon.csv, src/barsmith/stages/report.py, src/barsmith/reporting,
      src/barsmith/registry.py, src/barsmith/metrics, src/barsmith/lm, src/barsmith/rhyme,
      src/barsmith/safety, src/barsmith/writer/corpus/folder.py,
      src/barsmith/writer/rules/examples.py, src/barsmith/writer/rules/examples.txt,
      src/barsmith/phonetics, src/barsmith/profanity, src/barsmith/lyrics, src/barsmith/text,
      src/barsmith/utils/hardware.py, src/barsmith/utils/hub.py, src/barsmith/kernels]
    outs: [data/report, metrics/plots: {cache: false}]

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
