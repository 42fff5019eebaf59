use std::ops::RangeInclusive;

use anyhow::Result;
use clap::{Args, ValueEnum};
use hanoi_core::BigUint;
use hanoi_core::generate::{Generator, Prompt, Split};

use crate::options::{RuleOptions, SearchOptions, disks, number};
use crate::output::OutputOption;
use crate::{Outcome, text};

/// Print distinct puzzles with proven lengths and prompts, a JSON record a line
#[derive(Args, Debug)]
#[command(after_help = "\
Ranges include both ends. Here the default pegs are named 0, 1 and 2.

Examples:
  hanoi generate --count 500 --disks 3..8 --seed 1 --split test
  hanoi generate --count 100 --disks 20 --length 30..40 --seed 2 --prompt triples
  hanoi generate --count 10 --disks 3..12 --towers --rule cyclic
  hanoi generate --count 15 --disks 1..15 --towers --from 0 --to 2 --samples 25")]
pub struct Generate {
    /// How many puzzles
    #[arg(long, default_value_t = 1)]
    count: usize,
    /// The number of disks, or a range such as 3..8
    #[arg(short = 'n', long, value_name = "LOW..HIGH", value_parser = |text: &str| range(text, disks))]
    disks: RangeInclusive<usize>,
    /// The same seed gives the same set, on every platform and in later releases
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The shortest length, or a range such as 20..40
    #[arg(long, value_name = "LOW..HIGH", value_parser = |text: &str| range(text, number))]
    length: Option<RangeInclusive<BigUint>>,
    /// Only puzzles of one split; the two never share a puzzle, whatever the seeds
    #[arg(long, value_enum)]
    split: Option<SplitName>,
    /// The form of answer that the prompts ask for
    #[arg(long, value_enum, default_value_t)]
    prompt: PromptName,
    /// Only whole towers from one peg to another
    #[arg(long)]
    towers: bool,
    /// With --towers, the peg that each starts on
    #[arg(long, value_name = "PEG", requires = "towers")]
    from: Option<String>,
    /// With --towers, the peg that each must reach
    #[arg(long, value_name = "PEG", requires = "towers")]
    to: Option<String>,
    /// Print each puzzle K times, with a `sample` number from 1
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..))]
    samples: Option<u32>,
    #[command(flatten)]
    output: OutputOption,
    #[command(flatten)]
    rule: RuleOptions,
    #[command(flatten)]
    search: SearchOptions,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum SplitName {
    Train,
    Test,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
enum PromptName {
    /// `Move 1 from 0 to 2` a line, in answer tags
    #[default]
    Lines,
    /// `moves = [[1, 0, 2], ...]`
    Triples,
}

impl Generate {
    pub fn run(self) -> Result<Outcome> {
        let prompt = match self.prompt {
            PromptName::Lines => Prompt::Lines,
            PromptName::Triples => Prompt::Triples,
        };
        let split = self.split.map(|split| match split {
            SplitName::Train => Split::Train,
            SplitName::Test => Split::Test,
        });
        let mut generator = Generator::new(&self.rule.setup(), self.disks)?.prompt(prompt);
        if self.towers {
            generator = generator.towers_between(self.from.as_deref(), self.to.as_deref())?;
        }
        let generator =
            split.into_iter().fold(self.length.into_iter().fold(generator, Generator::length), Generator::split);
        let out = self.output.open()?;
        let samples = self.search.run(|limits| generator.generate(self.count, self.seed, limits))?;
        match self.samples {
            Some(times) => {
                out.lines(samples.iter().flat_map(|sample| sample.repeated(times)).map(|copy| text::json(&copy)))?;
            }
            None => out.lines(samples.iter().map(text::json))?,
        }
        Ok(Outcome::Yes)
    }
}

pub fn range<T>(text: &str, end: fn(&str) -> Result<T, String>) -> Result<RangeInclusive<T>, String> {
    let (low, high) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
    let end = |text| end(text).map_err(|reason| format!("{reason}; a range is written 3..8"));
    Ok(end(low)?..=end(high)?)
}
