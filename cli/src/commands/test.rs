use anyhow::Result;
use rankbeat::learn::{Feature, Pipeline, two_sample};
use rankbeat::write;

use crate::flags::{CohortFlags, FeatureFlags};
use crate::output::Output;

/// Test by permutation whether the classes differ in their mean rank function
///
/// Each subject counts once, however many windows they have. The default feature here is `rank`.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rankbeat test manifest.csv --features centred-rank")]
pub struct Args {
    /// How often to shuffle the labels
    #[arg(long, default_value_t = 9999, value_name = "N")]
    permutations: usize,
    #[command(flatten)]
    cohort: CohortFlags,
    #[command(flatten)]
    features: FeatureFlags,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let pipeline = self.features.over(
            Pipeline { features: vec![Feature::Rank], ..Pipeline::default() },
            &self.cohort,
        )?;
        let test =
            two_sample(&self.cohort.load(2)?, &pipeline, self.permutations, self.cohort.seed)?;
        self.output.result(|out, format| write::two_sample(out, &test, self.permutations, format))
    }
}
