use std::fmt;

use serde::Serialize;

/// The outcome of a measure or a benchmark.
#[derive(Debug, Default, Serialize)]
pub struct Figures {
    pub title: String,
    pub figures: Vec<Figure>,
    /// The cases behind the figures that are worth a look.
    pub details: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Figure {
    pub name: String,
    pub value: f64,
    pub unit: &'static str,
}

impl Figures {
    pub fn new(title: impl ToString) -> Self {
        Self { title: title.to_string(), ..Self::default() }
    }

    pub fn add(&mut self, name: impl ToString, value: f64, unit: &'static str) {
        self.figures.push(Figure { name: name.to_string(), value, unit });
    }

    pub fn count(&mut self, name: &str, count: usize) {
        self.add(name, count as f64, "");
    }

    pub fn share(&mut self, name: &str, part: usize, whole: usize) {
        self.add(name, 100.0 * part as f64 / whole.max(1) as f64, "%");
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.details.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        writeln!(out, "{}", self.title)?;
        let width = self.figures.iter().map(|figure| figure.name.len()).max().unwrap_or(0);
        self.figures.iter().try_for_each(|Figure { name, value, unit }| {
            let digits = if value.fract() == 0.0 || *value >= 100.0 {
                0
            } else if *value >= 10.0 {
                1
            } else if *value >= 0.1 {
                2
            } else {
                3
            };
            writeln!(out, "{}", format!("  {name:<width$}  {value:.digits$} {unit}").trim_end())
        })
    }
}
