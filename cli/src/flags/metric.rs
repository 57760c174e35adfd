//! How barcodes are compared.

use rankbeat::diagram::Essential;
use rankbeat::metric::{Metric, Wasserstein};
use rankbeat::rank::Measure;

use super::{amount, order, pair};
use crate::error::Usage;

#[derive(clap::Args)]
#[command(next_help_heading = "Metric")]
pub struct MetricFlags {
    /// The metric [default for distances: rank]
    #[arg(long)]
    metric: Option<Kind>,
    /// The order, from 1 to inf [default: 1 for wasserstein, else 2]
    #[arg(long, value_parser = order)]
    p: Option<f64>,
    /// Wasserstein's ground norm [default: p]
    #[arg(long, value_parser = order)]
    q: Option<f64>,
    /// Let a Wasserstein distance be too high by this share, such as 0.01; or a matching distance too low by this share of the longer axis [default: 0, and 0.01]
    #[arg(long, value_name = "SHARE", value_parser = amount)]
    relative_error: Option<f64>,
    /// For rank: count only levels more than DELTA apart
    #[arg(long, value_name = "DELTA", value_parser = amount)]
    truncate: Option<f64>,
    /// For rank: weigh levels t apart by exp(-RATE t)
    #[arg(long, value_name = "RATE", value_parser = amount)]
    decay: Option<f64>,
    /// For rank: count only levels in this range
    #[arg(long, value_name = "LO:HI", value_parser = domain, allow_hyphen_values = true)]
    domain: Option<[f64; 2]>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    Rank,
    Bottleneck,
    Wasserstein,
    Landscape,
    /// Between rank invariants: the greatest weighted bottleneck distance along a line
    Matching,
}

#[derive(Clone, Copy)]
pub enum Between {
    Ranks(f64),
    Lines(f64),
}

impl MetricFlags {
    pub fn is_given(&self) -> bool {
        self.metric.is_some()
    }

    fn kind(&self) -> Kind {
        self.metric.unwrap_or(Kind::Rank)
    }

    pub fn metric(&self) -> Result<Metric, Usage> {
        let is = |kind| self.kind() == kind;
        Usage::unless_all_apply(
            "--metric",
            [
                ("--p", self.p.is_some(), !is(Kind::Bottleneck)),
                ("--q", self.q.is_some(), is(Kind::Wasserstein)),
                ("--relative-error", self.relative_error.is_some(), is(Kind::Wasserstein)),
                ("--truncate", self.truncate.is_some(), is(Kind::Rank)),
                ("--decay", self.decay.is_some(), is(Kind::Rank)),
                ("--domain", self.domain.is_some(), is(Kind::Rank)),
            ],
        )?;
        let p = self.p.unwrap_or(if is(Kind::Wasserstein) { 1.0 } else { 2.0 });
        let [delta, decay, relative_error] =
            [self.truncate, self.decay, self.relative_error].map(Option::unwrap_or_default);
        Ok(match self.kind() {
            Kind::Rank => {
                Metric::Rank { p, measure: Measure { delta, decay, domain: self.domain } }
            }
            Kind::Bottleneck => Metric::Bottleneck,
            Kind::Wasserstein => {
                Metric::Wasserstein(Wasserstein { p, q: self.q.unwrap_or(p), relative_error })
            }
            Kind::Matching => {
                return Err(Usage(
                    "--metric matching compares rank invariants; give their .npz files".into(),
                ));
            }
            Kind::Landscape => Metric::Landscape { p },
        })
    }

    /// For rank invariants: the order of the Lᵖ distance, or else the share of error of the matching distance.
    pub fn between_invariants(&self) -> Result<Between, Usage> {
        let is_for_bars =
            self.q.or(self.truncate).or(self.decay).is_some() || self.domain.is_some();
        match (self.kind(), self.p, self.relative_error) {
            (Kind::Rank, p, None) if !is_for_bars => Ok(Between::Ranks(p.unwrap_or(2.0))),
            (Kind::Matching, None, share) if !is_for_bars => Ok(Between::Lines(share.unwrap_or(0.01))),
            _ => Err(Usage("rank invariants have --metric rank with --p, and matching with --relative-error; leave out the rest".into())),
        }
    }

    /// What the metric needs done with essential bars.
    pub fn essential(&self) -> Essential {
        match self.kind() {
            Kind::Rank | Kind::Landscape if self.domain.is_none() => Essential::Cap,
            _ => Essential::Keep,
        }
    }
}

fn domain(text: &str) -> Result<[f64; 2], &'static str> {
    pair(text)
        .filter(|[low, high]: &[f64; 2]| low < high && (high - low).is_finite())
        .ok_or("give two numbers, the lower first, such as 400:1200")
}
