//! `diagram --filtration rips`.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use clap::ValueEnum;
use rankbeat::filtration::{Class, FiltrationError, Progress};
use rankbeat::read::{self, Array, Options, Source, Triangle};
use rankbeat::space::{Distances, Points, Space, SpaceError, Subsample};
use rankbeat::{Diagram, Rips, write};

use super::{Args, Input};
use crate::flags::{PointMetric, Usage};
use crate::progress;

#[derive(clap::Args)]
#[command(next_help_heading = "Complexes")]
pub struct Flags {
    /// The last level, such as the longest edge; what is alive then never dies [default: none]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    pub threshold: Option<f64>,
    /// The prime of the coefficients [default: 2]
    #[arg(long, value_name = "P")]
    pub modulus: Option<u32>,
    /// The distance between points [default: euclidean]
    #[arg(long, value_name = "METRIC")]
    pub point_metric: Option<PointMetric>,
    /// Make points of a signal: so many samples each, so far apart
    #[arg(long, value_name = "DIMENSION:LAG", value_parser = delay)]
    pub delay: Option<[usize; 2]>,
    /// A column with the level at which each point or vertex appears
    #[arg(long, value_name = "FILE")]
    pub births: Option<PathBuf>,
    /// Keep so many points, each the farthest from those before, and say what that can cost
    #[arg(long, value_name = "N", conflicts_with = "births")]
    pub subsample: Option<NonZeroUsize>,
    /// Add to each bar, with points numbered from 0
    #[arg(long)]
    pub with: Option<Detail>,
    /// Give up past so many MiB [default: three quarters of what is available]
    #[arg(long, value_name = "MIB")]
    pub memory: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Detail {
    /// The simplices that start and end it
    Simplices,
    /// Those, and a representative cocycle
    Cocycles,
}

fn delay(text: &str) -> Result<[usize; 2], &'static str> {
    let numbers = text
        .split_once(':')
        .and_then(|(dimension, lag)| Some([dimension.parse().ok()?, lag.parse().ok()?]));
    numbers
        .filter(|numbers| !numbers.contains(&0))
        .ok_or("give two whole numbers from 1, such as 3:2")
}

pub fn run(args: &Args) -> Result<()> {
    let (flags, options, name) = (&args.rips, args.reading.options(), args.file.display());
    let input =
        args.input.unwrap_or(if flags.delay.is_some() { Input::Signal } else { Input::Points });
    let is_series = matches!(input, Input::Signal | Input::Recording);
    Usage::unless_all_apply(
        "--input",
        [
            ("--point-metric", flags.point_metric.is_some(), is_series || input == Input::Points),
            ("--delay", flags.delay.is_some(), is_series),
            ("--subsample", flags.subsample.is_some(), input != Input::Sparse),
            (
                "a flag for columns or heartbeats",
                options != Options { decimal: options.decimal, ..Options::default() }
                    || args.cleaning.are_given(),
                is_series,
            ),
        ],
    )?;
    let (source, in_file) =
        (|| Source::open(&args.file), |cause: SpaceError| anyhow!("{name}: {cause}"));
    match input {
        Input::Signal | Input::Recording => {
            let ([dimension, lag], (values, unit)) =
                (flags.delay.unwrap_or([1, 1]), args.series()?);
            let unit = unit.filter(|_| {
                flags
                    .point_metric
                    .is_none_or(|metric| metric as usize <= PointMetric::Chebyshev as usize)
            });
            compute(
                args,
                &Points::delays(&values, dimension, lag)
                    .and_then(|points| measured(points, flags))
                    .map_err(in_file)?,
                unit,
            )
        }
        Input::Points => {
            let Array { shape, values } = read::array(source()?, &options)?;
            if args.input.is_none()
                && matches!(shape[..], [rows, columns] if rows == columns && rows > 2)
                && Distances::full(&values).is_ok()
            {
                bail!(
                    "{name}: this looks like a matrix of distances; pass --input distances, or --input points"
                );
            }
            compute(
                args,
                &Points::new(&values, shape.iter().skip(1).product())
                    .and_then(|points| measured(points, flags))
                    .map_err(in_file)?,
                None,
            )
        }
        Input::Distances => compute(
            args,
            &Distances::full(&read::matrix(source()?, &options)?).map_err(in_file)?,
            None,
        ),
        Input::LowerDistances => compute(
            args,
            &Distances::lower(&read::triangle(source()?, Triangle::Lower, &options)?)
                .map_err(in_file)?,
            None,
        ),
        Input::UpperDistances => compute(
            args,
            &Distances::upper(&read::triangle(source()?, Triangle::Upper, &options)?)
                .map_err(in_file)?,
            None,
        ),
        Input::Image | Input::Complex | Input::Cover => {
            bail!(Usage("that --input has no Rips complex; leave out --filtration".into()))
        }
        Input::Sparse => compute(args, &read::graph(source()?, &options)?, None),
    }
}

fn measured<'a>(points: Points<'a>, flags: &Flags) -> Result<Points<'a>, SpaceError> {
    points.with_metric(flags.point_metric.map(Into::into).unwrap_or_default())
}

fn compute(args: &Args, space: &impl Space, unit: Option<&str>) -> Result<()> {
    let flags = &args.rips;
    let births = flags
        .births
        .as_ref()
        .map(|path| read::signal(Source::open(path)?, &Options::default()))
        .transpose()?;
    let has_cocycles = flags.with == Some(Detail::Cocycles);
    let mut rips = Rips::new().max_dim(args.dim.unwrap_or(1).into()).cocycles(has_cocycles);
    rips = flags.threshold.into_iter().fold(rips, Rips::threshold);
    rips = flags.modulus.into_iter().fold(rips, Rips::modulus);
    rips = births.as_deref().into_iter().fold(rips, Rips::births);
    rips = flags.memory.map(|mib| mib.saturating_mul(1 << 20)).into_iter().fold(rips, Rips::memory);
    let classes = classes(rips, space, flags.subsample).map_err(|cause| match cause {
        FiltrationError::Modulus(_) | FiltrationError::Threshold => Usage(cause.to_string()).into(),
        _ => anyhow!("{}: {cause}", args.file.display()),
    })?;
    match flags.with {
        Some(_) => args
            .output
            .whole(|out| Ok(write::classes(out, &classes, has_cocycles, args.output.format())?)),
        None => args.write(&unit.into_iter().fold(rips.diagram(&classes), Diagram::with_unit)),
    }
}

fn classes(
    rips: Rips,
    space: &impl Space,
    subsample: Option<NonZeroUsize>,
) -> Result<Vec<Class>, FiltrationError> {
    let bar = progress::bar("Reducing");
    let watcher = |Progress { done, total, .. }| {
        bar(done, total);
        ControlFlow::Continue(())
    };
    let Some(count) = subsample else { return rips.watch(&watcher).classes(space) };
    let subsample = Subsample::greedy(space, count.get());
    let (kept, bound) = (subsample.points().len(), 2.0 * subsample.radius());
    eprintln!(
        "{kept} of {} points; in a metric space, the diagram is within {bound} of the whole one's in the bottleneck distance.",
        space.size()
    );
    let mut classes = rips.watch(&watcher).classes(&subsample)?;
    classes.iter_mut().for_each(|class| class.renumber(subsample.points()));
    Ok(classes)
}
