//! Every parser behind one call, for property tests and the fuzzer.

use std::io::Cursor;
use std::path::Path;

use rankbeat::embedded::bluetooth::{Measurement, ShortReport};
use rankbeat::embedded::link::{Command, Decoder, Message};
use rankbeat::read::{self, Options, Recording, Source, Triangle};
use rankbeat::space::Space;

/// Gives `bytes` to each parser, and checks that what comes out is sane.
pub fn try_all(bytes: &[u8]) {
    let source = |name: &str| Source::new(name, Cursor::new(bytes.to_vec()));
    let in_a_row = Options { row: Some("1".into()), ..Options::default() };
    for (name, options) in
        [("x", Options::default()), ("x", in_a_row), ("x.atr", Options::default())]
    {
        let readings = Recording::new(source(name), &options).into_iter().flatten().flatten();
        // No format makes more than an interval and a gap of each byte.
        assert!(readings.inspect(|reading| assert!(reading.ms >= 0.0)).count() <= 2 * bytes.len());
    }
    if let Ok(values) = read::signal(source("x"), &Options::default()) {
        assert!(values.len() <= bytes.len() && values.iter().all(|value| value.is_finite()));
    }
    if let Ok(array) = read::array(source("x"), &Options::default()) {
        assert_eq!(array.shape.iter().product::<usize>(), array.values.len());
    }
    if let Ok(diagram) = read::diagram(source("x")) {
        assert!(
            diagram.bars().all(|(_, bar)| bar.birth.is_finite() && bar.death != Some(bar.birth))
        );
    }
    if let Ok(Some(entries)) = read::manifest(source("x"), Path::new("")) {
        assert!(entries.iter().all(|entry| !entry.file.is_empty()));
    }
    for half in [Triangle::Lower, Triangle::Upper] {
        assert!(
            read::triangle(source("x"), half, &Options::default()).iter().flatten().count()
                <= bytes.len()
        );
    }
    assert!(read::graph(source("x"), &Options::default()).iter().all(|graph| graph.size() > 0));
    assert!(read::rivet(source("x")).is_err() || !bytes.is_empty());
    assert!(read::rank_invariant(source("x")).is_err() || bytes.len() > 100);
    assert!(read::sets(source("x"), &Options::default()).iter().flatten().count() <= bytes.len());
    packets(bytes);
}

fn packets(bytes: &[u8]) {
    if let Ok((_, intervals)) = Measurement::decode(bytes) {
        assert!(2 * intervals.count() < bytes.len());
    }
    assert!(ShortReport::decode(bytes).is_err() || bytes.len() == 20);
    assert!(rankbeat::learn::Model::from_bytes(bytes).is_err() || bytes.starts_with(b"RKBM"));
    assert!(rankbeat::embedded::model::Model::reopen(bytes).is_err() || bytes.starts_with(b"RKBM"));
    let (mut device, mut host) = (Decoder::new(), Decoder::new());
    for &byte in bytes {
        assert!(device.push::<Command>(byte).is_none() || byte == 0);
        assert!(host.push::<Message>(byte).is_none() || byte == 0);
    }
    // Random frames hardly ever pass the checksum, so their bodies are tried alone too.
    let _ = (postcard::from_bytes::<Command>(bytes), postcard::from_bytes::<Message>(bytes));
}
