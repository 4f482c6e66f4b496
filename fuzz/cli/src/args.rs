//! The arguments that several commands share.

use std::path::PathBuf;

use banrye_gate::{Repository, Selection};
use banrye_puzzles::PuzzleName;
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::error::{Error, Result};

/// Reads a puzzle's name or number.
pub fn puzzle() -> impl TypedValueParser<Value = PuzzleName> {
    let value = |puzzle: PuzzleName| {
        let (title, number) = puzzle.listing();
        PossibleValue::new(puzzle.name()).alias(number).help(format!("{title}, also {number}"))
    };
    PossibleValuesParser::new(PuzzleName::ALL.map(value))
        .map(|word| PuzzleName::parse(&word).expect("one of the possible values"))
}

/// The option of every command that makes a report.
#[derive(Args)]
pub struct Out {
    /// The folder for the report and the findings
    #[arg(long, value_name = "DIR", default_value = "banrye-out")]
    pub out: PathBuf,
}

/// The options that choose examples in the user's own crate.
#[derive(Args)]
#[command(next_help_heading = "In a crate of your own")]
pub struct Examples {
    /// Test the function that this example hands to banrye_search::subject; may be repeated
    #[arg(long, value_name = "NAME")]
    example: Vec<String>,
    /// The package that has the example
    #[arg(short, long, value_name = "NAME", requires = "example")]
    package: Option<String>,
    /// The features to turn on, as in cargo
    #[arg(short = 'F', long, value_name = "LIST", requires = "example")]
    features: Vec<String>,
    /// Turn on all features
    #[arg(long, requires = "example")]
    all_features: bool,
    /// Do not turn on the default features
    #[arg(long, requires = "example")]
    no_default_features: bool,
}

impl Examples {
    /// `None` if no example was chosen.
    pub fn repository(&self) -> Result<Option<Repository>> {
        let features =
            Vec::from_iter(self.features.iter().flat_map(|it| it.split_whitespace())).join(",");
        let options = [
            (!features.is_empty(), "--features"),
            (!features.is_empty(), &features),
            (self.all_features, "--all-features"),
            (self.no_default_features, "--no-default-features"),
        ];
        let feature_options = options.into_iter().filter(|it| it.0).map(|it| it.1.into()).collect();
        let selection = Selection {
            examples: self.example.clone(),
            package: self.package.clone(),
            feature_options,
        };
        Ok((!self.example.is_empty()).then(|| Repository::find(selection)).transpose()?)
    }
}

/// Reads `--time` and its like. The limit keeps every deadline representable.
pub fn duration(text: &str) -> Result<std::time::Duration, String> {
    const YEAR: u64 = 365 * 24 * 60 * 60;
    let duration =
        humantime::parse_duration(text).map_err(|error| format!("{error}; try 30s, 10m or 2h"))?;
    if duration.is_zero() || duration.as_secs() > YEAR {
        return Err("must be over zero and at most a year".into());
    }
    Ok(duration)
}

/// Reads `--worst-factor`.
pub fn factor(text: &str) -> Result<f64, String> {
    let factor = text.parse().ok().filter(|factor: &f64| *factor > 1.0 && factor.is_finite());
    factor.ok_or("must be a number above 1, such as 2.5".into())
}

/// The option with this name, or an error that lists them all.
pub fn choose<T>(
    what: &str,
    wanted: &str,
    options: impl IntoIterator<Item = (&'static str, T)>,
) -> Result<T> {
    let mut names = Vec::new();
    for (name, option) in options {
        if name == wanted {
            return Ok(option);
        }
        names.push(name);
    }
    Err(Error::usage(format!("there is no {what} `{wanted}`; choose from {}", names.join(", "))))
}
