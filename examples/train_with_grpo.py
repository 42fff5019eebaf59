"""Trains a chat model on puzzles with TRL's GRPO.

Usage: python examples/train_with_grpo.py --model_name_or_path MODEL --output_dir DIR [any other option of GRPOConfig]
"""

import hanoitower
from trl import GRPOConfig, GRPOTrainer, ModelConfig, TrlParser

config, model = TrlParser((GRPOConfig, ModelConfig)).parse_args_and_config()

rows = hanoitower.dataset(1000, disks=(2, 6), length=(1, 15), seed=1, split="train")
chats = rows.map(lambda row: {"prompt": [{"role": "user", "content": row["prompt"]}]})

trainer = GRPOTrainer(model.model_name_or_path, reward_funcs=hanoitower.Reward(), args=config, train_dataset=chats)
trainer.train()
trainer.save_model()
