use rankbeat::Rips;
use rankbeat::metric::bottleneck;
use rankbeat::space::{Distances, FromFn, Graph, PointMetric, Points, Space, Subsample};
use rankbeat_tests::reference;

#[test]
fn each_metric_equals_scipys() {
    use PointMetric::*;
    let peers = reference("rips");
    let coordinates: Vec<f64> = serde_json::from_value(peers["few"].clone()).unwrap();
    let triangles: Vec<Vec<f64>> = serde_json::from_value(peers["distances"].clone()).unwrap();
    for (metric, triangle) in
        [Euclidean, Manhattan, Chebyshev, Cosine, Correlation, Hamming].into_iter().zip(triangles)
    {
        let (ours, theirs) = (
            Points::new(&coordinates, 6).unwrap().with_metric(metric).unwrap(),
            Distances::upper(&triangle).unwrap(),
        );
        assert!(
            (0..25).all(|pair| (ours.distance(pair / 5, pair % 5)
                - theirs.distance(pair / 5, pair % 5))
            .abs()
                < 1e-12),
            "{metric:?}"
        );
    }
}

#[test]
fn what_is_no_distance_is_refused_with_its_cell() {
    let refusal = |values: &[f64]| Distances::full(values).unwrap_err().to_string();
    assert!(
        refusal(&[1.0, 0.3, 0.3, 1.0])
            .starts_with("row 1, column 1 is 1 and not 0; turn correlations")
    );
    assert!(
        refusal(&[0.0, 2.0, 3.0, 0.0])
            .starts_with("row 2, column 1 is 3, and the other way round it is 2")
    );
    assert!(refusal(&[0.0, -2.0, -2.0, 0.0]).starts_with("row 2, column 1 is -2"));
    assert!(refusal(&[0.0; 5]).starts_with("5 values make no square matrix"));
    assert!(Distances::full(&[1e-16, 0.3, 0.1 + 0.2, 0.0]).is_ok());
    for max_dim in [0, 1] {
        let holed = FromFn(4, |a, b| if (a, b) == (2, 1) { f64::NAN } else { 1.0 });
        assert!(
            Rips::new()
                .max_dim(max_dim)
                .compute(&holed)
                .unwrap_err()
                .to_string()
                .starts_with("row 3, column 2 is NaN")
        );
    }
    assert!(
        Rips::new().compute(&[vec![1.0], vec![1.0, 2.0]]).is_err()
            && Rips::new().compute(&[[f64::NAN]]).is_err()
    );
    assert!(
        Graph::new(0, [([0, 1], 1.0), ([1, 0], 2.0)])
            .unwrap_err()
            .to_string()
            .contains("from 0 to 1 has two weights")
    );
    assert!(
        Points::new(&[0.1, 0.1, 0.1], 3).unwrap().with_metric(PointMetric::Correlation).is_err()
    );
}

#[test]
fn ends_are_exact_and_a_weight_of_zero_is_an_edge() {
    let graph = Graph::new(0, [([0, 1], 0.0), ([1, 2], 1.0 + 1e-15), ([3, 3], -4.0)]).unwrap();
    let diagram = Rips::new().compute(&graph).unwrap();
    assert_eq!(
        (diagram.degree(0).finite(), diagram.degree(0).essential()),
        (&[[0.0, 1.0 + 1e-15]][..], &[-4.0, 0.0][..])
    );
}

#[test]
fn a_wave_embeds_as_a_loop_and_a_subsample_keeps_its_bound() {
    let wave: Vec<_> = (0..300).map(|step| (f64::from(step) * 0.31).sin()).collect();
    let points = Points::delays(&wave, 2, 5).unwrap();
    assert_eq!((points.size(), points.point(1)), (295, &[wave[1], wave[6]][..]));
    let (subsample, whole) =
        (Subsample::greedy(&points, 20), Rips::new().compute(&points).unwrap());
    assert!(whole.degree(1).finite().iter().any(|[birth, death]| death - birth > 1.5));
    let error = bottleneck(whole.degree(1), Rips::new().compute(&subsample).unwrap().degree(1))
        .unwrap()
        .distance;
    assert!(subsample.size() == 20 && error > 0.0 && error <= 2.0 * subsample.radius());
}
