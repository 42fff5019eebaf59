task: hanoi
custom_dataset: !function hanoi_task.load
dataset_kwargs: {count: 200, disks: [3, 8], seed: 1}
test_split: test
output_type: generate_until
doc_to_text: prompt
doc_to_target: ""
generation_kwargs:
  # The harness would otherwise stop at the first blank line.
  until: []
  do_sample: false
  max_gen_toks: 4096
process_results: !function hanoi_task.score
metric_list:
  - {metric: solved, aggregation: mean, higher_is_better: true}
  - {metric: optimal, aggregation: mean, higher_is_better: true}
  - {metric: reward, aggregation: mean, higher_is_better: true}
metadata: {version: 1}
