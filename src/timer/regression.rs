//! Least squares, with an intercept for each group of observations.
//!
//! Taking each group's means from its observations removes the intercepts and leaves the slopes
//! as they are (Frisch–Waugh–Lovell). The sweep operator then solves the normal equations, inverts
//! them and leaves the residual sum of squares, all in one small matrix.

use std::array::from_fn;

use statrs::distribution::{ContinuousCDF, StudentsT};

/// A predictor with less of its variation left than this is a mixture of the earlier ones.
const COLLINEAR: f64 = 1e-9;

/// What one more unit of a predictor does, with the others held fixed.
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    pub estimate: f64,
    pub standard_error: f64,
    /// Two-sided, by Student's t.
    pub p: f64,
    /// Half the width of the 95% confidence interval.
    pub margin: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Fit {
    /// The share of the variation within the groups that is explained; `None` if there is none.
    pub r2: Option<f64>,
    /// Those of the first two predictors; `None` where the data cannot give one.
    pub effects: [Option<Effect>; 2],
}

/// By how many standard errors a 95% interval reaches to each side.
pub fn critical_t(degrees_of_freedom: usize) -> Option<f64> {
    Some(StudentsT::new(0.0, 1.0, degrees_of_freedom as f64).ok()?.inverse_cdf(0.975))
}

/// Fits observations that are each `N - 1` predictors and then the outcome.
pub fn fit<const N: usize>(groups: &[Vec<[f64; N]>]) -> Fit {
    let mut sums = [[0.0; N]; N];
    for group in groups {
        // Measured from the first observation, a constant has no rounding error.
        let shifted = |row: &[f64; N], i: usize| row[i] - group[0][i];
        let mean = |i| group.iter().map(|row| shifted(row, i)).sum::<f64>() / group.len() as f64;
        let means: [f64; N] = from_fn(mean);
        for row in group {
            let centred: [f64; N] = from_fn(|i| shifted(row, i) - means[i]);
            sums = from_fn(|i| from_fn(|j| sums[i][j] + centred[i] * centred[j]));
        }
    }
    let (outcome, totals) = (N - 1, from_fn::<f64, N, _>(|i| sums[i][i]));
    let mut swept = Vec::new();
    for predictor in 0..outcome {
        if sums[predictor][predictor] > COLLINEAR * totals[predictor] {
            sums = sweep(&sums, predictor);
            swept.push(predictor);
        }
    }
    let observations: usize = groups.iter().map(Vec::len).sum();
    let freedom = observations.saturating_sub(groups.len() + swept.len());
    let residual = sums[outcome][outcome].max(0.0);
    let effect = |predictor: usize| {
        // A predictor that varies and yet was not swept cannot be told apart from the others.
        let is_entangled = (0..2).any(|p| totals[p] > 0.0 && !swept.contains(&p));
        (swept.contains(&predictor) && !is_entangled).then_some(())?;
        let student = StudentsT::new(0.0, 1.0, freedom as f64).ok()?;
        let estimate = sums[predictor][outcome];
        let standard_error = (-sums[predictor][predictor] * residual / freedom as f64).sqrt();
        let p = match standard_error > 0.0 {
            true => 2.0 * student.sf((estimate / standard_error).abs()),
            false => f64::from(estimate.abs() < COLLINEAR),
        };
        Some(Effect { estimate, standard_error, p, margin: critical_t(freedom)? * standard_error })
    };
    let r2 = (totals[outcome] > 0.0 && freedom > 0).then(|| 1.0 - residual / totals[outcome]);
    Fit { r2, effects: from_fn(effect) }
}

/// Regresses every other variable on the `k`th. Among the variables swept so far, the matrix is
/// minus the inverse of the original one; beside them stand the coefficients.
fn sweep<const N: usize>(matrix: &[[f64; N]; N], k: usize) -> [[f64; N]; N] {
    from_fn(|i| {
        from_fn(|j| match (i == k, j == k) {
            (true, true) => -1.0 / matrix[k][k],
            (false, false) => matrix[i][j] - matrix[i][k] * matrix[k][j] / matrix[k][k],
            _ => matrix[i][j] / matrix[k][k],
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_data_cannot_give_is_left_out() {
        let given = |rows: &[[f64; 3]]| fit(&[rows.to_vec()]).effects.map(|e| e.is_some());
        let varied = [[5.0, 0.0, 9.0], [6.0, 2.0, 8.0], [7.0, 1.0, 12.0], [4.0, 1.0, 7.5]];
        assert_eq!(given(&varied), [true, true]);
        assert_eq!(given(&varied[..3]), [false, false]);
        assert_eq!(given(&varied.map(|[x, _, y]| [x, 0.1, y])), [true, false]);
        assert_eq!(given(&varied.map(|[x, _, y]| [x, 3.0 * x, y])), [false, false]);
        let constant = fit(&[varied.map(|[x, z, _]| [x, z, 1.0]).to_vec()]);
        assert_eq!((constant.r2, constant.effects[0].unwrap().p), (None, 1.0));
    }
}
