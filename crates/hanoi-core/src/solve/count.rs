use num_bigint::BigUint;
use serde::{Serialize, Serializer};

/// The length of a solution, without its moves.
///
/// It serializes as `{"length":"7","proven":true}`. The length is a string, as it can pass 2^53.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Count {
    /// The number of moves.
    #[serde(serialize_with = "in_digits")]
    pub length: BigUint,
    /// Whether a theorem or a finished search shows that no solution is shorter.
    pub proven: bool,
}

fn in_digits<S: Serializer>(length: &BigUint, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(length)
}
