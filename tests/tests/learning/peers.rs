use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use rankbeat::learn::classify::{
    band_depth, kernel_matrix, linear_svm, modified_band_depth, sparse_svm, svm, vote,
};
use rankbeat::learn::{Kernel, Matrix};
use rankbeat::space::Pca;
use rankbeat::vector::haar;
use rankbeat_tests::reference;

fn columns(key: &str) -> Matrix {
    let rows: Vec<Vec<f64>> = serde_json::from_value(reference("learning")[key].clone()).unwrap();
    Matrix::from_vec(rows[0].len(), rows.len(), rows.concat())
}

fn labels() -> Vec<bool> {
    (0..40).map(|place| place % 3 == 0).collect()
}

#[track_caller]
fn assert_agrees(found: &[f64], key: &str, tolerance: f64) {
    let expected: Vec<f64> = serde_json::from_value(reference("learning")[key].clone()).unwrap();
    let agrees = found.len() == expected.len()
        && found.iter().zip(&expected).all(|(a, b)| (a - b).abs() < tolerance);
    assert!(agrees, "{key}: {found:?} is not {expected:?}");
}

#[test]
fn each_svm_agrees_with_scikit_learn() {
    let (train, test) = (columns("train"), columns("test"));
    let costs: Vec<_> =
        labels().iter().map(|&is_positive| if is_positive { 4.0 } else { 2.0 }).collect();
    for (key, kernel) in [
        ("linear", Kernel::Linear),
        ("polynomial", Kernel::Polynomial { gamma: 0.5, degree: 3 }),
        ("gaussian", Kernel::Gaussian { gamma: 0.5 }),
        ("sigmoid", Kernel::Sigmoid { gamma: 0.03125 }),
    ] {
        let (weights, bias) = svm(&kernel_matrix(kernel, &train, &train), &labels(), &costs);
        let scores = Matrix::from_vec(1, 40, weights) * kernel_matrix(kernel, &train, &test);
        assert_agrees(scores.add_scalar(bias).as_slice(), key, 0.01);
    }
    assert_agrees(&sparse_svm(&train, &labels(), &[0.5; 40]).0, "sparse", 0.005);
}

#[test]
fn neighbours_agree_with_scikit_learn() {
    let (train, voters) = (
        columns("train"),
        labels().into_iter().map(|label| (label.into(), 1.0)).collect::<Vec<_>>(),
    );
    let shares: Vec<_> = columns("test")
        .column_iter()
        .map(|sample| {
            let distances: Vec<_> =
                train.column_iter().map(|other| (other - sample).norm()).collect();
            vote(&distances, &voters, 5, 2)[1]
        })
        .collect();
    assert_agrees(&shares, "neighbours", 1e-12);
}

#[test]
fn components_and_depths_agree_with_scikit_fda() {
    let mut train = columns("train");
    assert_agrees(&band_depth(&train, &train), "band", 1e-12);
    // scikit-fda integrates by Simpson's rule, whose weights these copies give.
    let weighted = train.select_rows(&[0, 1, 1, 1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5, 5, 5, 6]);
    assert_agrees(&modified_band_depth(&weighted, &weighted), "modified-band", 1e-12);
    let mean = train.column_mean();
    train.column_iter_mut().for_each(|mut column| column -= &mean);
    // Rows of zeros make the samples fewer than their values, which takes the other route.
    for padding in [0, 50] {
        let pca = Pca::fit(&train.clone().resize_vertically(8 + padding, 0.0), 3);
        assert_agrees(&pca.explained, "explained", 1e-9);
        assert!(
            ((pca.components.columns(0, 8) * columns("components")).abs() - Matrix::identity(3, 3))
                .amax()
                < 1e-9
        );
    }
}

#[test]
fn wavelets_keep_lengths_and_start_with_the_mean() {
    let rows = [vec![1.0, 5.0, 2.0], vec![0.0, 3.0, 7.0], vec![4.0, 4.0, 6.0]];
    assert!((haar(&rows, 4).iter().map(|value| value * value).sum::<f64>() - 156.0).abs() < 1e-9);
    let coarse = haar(&rows, 2)
        .iter()
        .zip([8.0, 1.0, 0.5, -0.5])
        .map(|(found, expected)| (found - expected).abs())
        .sum::<f64>();
    assert!(coarse < 1e-9, "{:?}", haar(&rows, 2));
}

#[test]
fn both_linear_svms_reach_the_same_optimum() {
    let mut random = Pcg64::seed_from_u64(3);
    for round in 0..200 {
        let (features, count) = (random.random_range(1..10), random.random_range(4..80));
        let (apart, cost) = ([0.0, 0.5, 5.0][round % 3], [1e-6, 0.01, 1.0, 100.0, 1e6][round % 5]);
        let is_positive: Vec<_> = (0..count).map(|sample| sample % 2 == 0).collect();
        // Whole numbers make copies and ties.
        let samples = Matrix::from_fn(features, count, |_, sample| {
            f64::from(random.random_range(-2..=2)) / 2.0 + apart * f64::from(is_positive[sample])
        });
        let costs: Vec<_> = (0..count).map(|sample| cost * ((sample + 1) % 3) as f64).collect();
        let objective = |weights: &[f64], bias: f64| {
            let scores = Matrix::from_row_slice(1, features, weights) * &samples;
            let loss = |sample: usize| {
                let sign = if is_positive[sample] { 1.0 } else { -1.0 };
                costs[sample] * (1.0 - sign * (scores[sample] + bias)).max(0.0)
            };
            weights.iter().map(|weight| weight * weight / 2.0).sum::<f64>()
                + (0..count).map(loss).sum::<f64>()
        };
        let (weights, bias) = linear_svm(&samples, &is_positive, &costs);
        let (duals, their_bias) =
            svm(&kernel_matrix(Kernel::Linear, &samples, &samples), &is_positive, &costs);
        let theirs = &samples * Matrix::from_column_slice(count, 1, &duals);
        // The other method's primal and dual values enclose the optimum.
        let floor = duals.iter().map(|dual| dual.abs()).sum::<f64>() - theirs.norm_squared() / 2.0;
        let (found, ceiling) =
            (objective(&weights, bias), objective(theirs.as_slice(), their_bias));
        assert!(
            floor - 1e-9 <= found && found <= ceiling * (1.0 + 1e-6),
            "{round}: {floor} {found} {ceiling}"
        );
    }
}
