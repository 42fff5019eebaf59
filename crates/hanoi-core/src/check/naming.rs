//! Which peg each of a list's names stands for. A list keeps to one naming.

use rustc_hash::FxHashMap;

use crate::notation::read::token::{fold, tokens};
use crate::notation::read::words::Role;
use crate::notation::read::{List, Name, Spelling};
use crate::puzzle::{Peg, Pegs};

/// Stands for any name that is no peg's.
pub(crate) const UNKNOWN: Peg = Peg(u8::MAX);

/// The name of a third peg that a list has not used.
const UNUSED: &str = "(unused)";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Scheme {
    Names,
    Letters,
    NumbersFrom(usize),
}

pub(crate) struct Naming {
    pub pegs: Pegs,
    folded: Vec<String>,
    scheme: Scheme,
    spelling: Spelling,
    known: FxHashMap<String, Peg>,
    /// The last name that was no peg's.
    pub stranger: String,
}

impl Naming {
    /// The naming that explains most of the names seen: the pegs' own, or else, where those could
    /// not be taken for them, letters or numbers.
    pub fn new(pegs: Pegs, seen: &[Name], spelling: Spelling, triples: bool) -> Self {
        let mut naming = Self::by_names(pegs, spelling);
        let numbers = [Scheme::NumbersFrom(0), Scheme::NumbersFrom(1)];
        let schemes =
            [Scheme::Names, Scheme::Letters].into_iter().chain(numbers.into_iter().skip(usize::from(!triples)));
        let explained = |&scheme: &Scheme| -> usize {
            seen.iter().filter(|name| naming.find(&name.folded, scheme).is_some()).map(|name| name.uses).sum()
        };
        naming.scheme = schemes.rev().max_by_key(explained).unwrap_or(Scheme::Names);
        naming
    }

    /// The naming of a list whose layout was inferred, on pegs that are given.
    pub fn of_list(pegs: Pegs, list: &List) -> Self {
        let spelling = list.spelling();
        let triples = spelling.is_triples();
        Self::new(pegs, &list.survey.names, spelling, triples)
    }

    /// The pegs' own names, and nothing else.
    pub fn by_names(pegs: Pegs, spelling: Spelling) -> Self {
        let folded = pegs.names().iter().map(|name| fold(name)).collect();
        Self { pegs, folded, scheme: Scheme::Names, spelling, known: FxHashMap::default(), stranger: String::new() }
    }

    /// The pegs as this list writes them.
    pub fn as_written(&self) -> Pegs {
        let numbered = |first: usize| Pegs::named((first..first + self.pegs.count()).map(|number| number.to_string()));
        match self.scheme {
            Scheme::Names => Ok(self.pegs.clone()),
            Scheme::Letters => Pegs::lettered(self.pegs.count()),
            Scheme::NumbersFrom(first) => numbered(first),
        }
        .unwrap_or_else(|_| self.pegs.clone())
    }

    pub fn peg(&mut self, name: &str) -> Peg {
        if let Some(&peg) = self.known.get(name) {
            return peg;
        }
        let Some(peg) = self.find(&fold(name), self.scheme).or_else(|| self.claim_unused(name)) else {
            self.stranger = name.chars().take(60).collect();
            return UNKNOWN;
        };
        if self.known.len() < 1000 {
            self.known.insert(name.into(), peg);
        }
        peg
    }

    fn find(&self, folded: &str, scheme: Scheme) -> Option<Peg> {
        let by_name = |same: &dyn Fn(&str, &str) -> bool, spelled: &str| {
            self.pegs.iter().find(|peg| same(&self.folded[peg.index()], spelled))
        };
        // CSV and JSON add quotes and backslashes to a name.
        let bare = |name: &str| name.replace(['"', '\'', '\\'], "");
        let unquoted = |a: &str, b: &str| bare(a) == bare(b) && !bare(a).is_empty();
        match scheme {
            Scheme::Names => by_name(&|a, b| a == b, folded)
                .or_else(|| self.spelling.variants(folded).iter().find_map(|spelled| by_name(&unquoted, spelled))),
            Scheme::Letters => self.pegs.by_letter(folded),
            Scheme::NumbersFrom(first) => self.pegs.by_number(folded, first),
        }
    }

    /// Gives the third peg to a name that appears only late.
    fn claim_unused(&mut self, name: &str) -> Option<Peg> {
        let peg = self.pegs.iter().find(|&peg| self.pegs.name(peg) == UNUSED)?;
        self.pegs = Pegs::named(self.pegs.names().iter().map(|old| if old == UNUSED { name } else { old })).ok()?;
        self.folded[peg.index()] = fold(name);
        Some(peg)
    }
}

/// Three pegs from the names that the options use and then the list's, and whether they have a
/// natural order.
pub(super) fn infer_pegs(used: &[&str], seen: &[Name], spelling: &Spelling) -> (Pegs, bool) {
    let family = |name: &str| {
        let name = fold(name);
        Family::ALL.into_iter().find(|family| family.rank(&name).is_some())
    };
    let list_family = seen.first().and_then(|name| family(&name.folded));
    let prefix = spelling.prefix();
    // Each peg's name to show, and its folded form without the prefix.
    let mut names: Vec<(String, String)> = Vec::new();
    for &name in used {
        let folded = fold(name);
        let in_list = seen.iter().find(|seen| spelling.variants(&seen.folded).contains(&folded));
        let bare = folded.strip_prefix(&fold(&prefix)).unwrap_or(&folded);
        match in_list {
            Some(seen) if seen.folded == folded => names.push((format!("{prefix}{}", seen.shown), folded)),
            Some(seen) => names.push((name.into(), seen.folded.clone())),
            // A letter or a number among names of another kind is a place, and no name.
            None if !seen.is_empty() && family(bare).is_some() && family(bare) != list_family => {}
            None => names.push((name.into(), bare.into())),
        }
    }
    // A name seen once in a long list is a slip, even if it comes before a real one.
    let is_slip =
        |name: &&Name| seen.len() > 3 && name.uses == 1 && seen.iter().filter(|other| other.uses > 2).count() >= 3;
    names.extend(
        seen.iter().filter(|name| !is_slip(name)).map(|name| (format!("{prefix}{}", name.shown), name.folded.clone())),
    );
    let mut distinct: Vec<(String, String)> = Vec::new();
    for name in names {
        if distinct.len() < 3 && distinct.iter().all(|known| known.1 != name.1) {
            distinct.push(name);
        }
    }
    let ordered = Family::ALL.into_iter().find_map(|family| family.complete(&distinct, &prefix, spelling.is_triples()));
    let is_ordered = ordered.is_some();
    let spare = [UNUSED, "(also unused)"].map(String::from);
    let names = ordered.unwrap_or_else(|| distinct.into_iter().map(|name| name.0).chain(spare).take(3).collect());
    (Pegs::named(names).unwrap_or_default(), is_ordered)
}

/// Names that have a natural order.
#[derive(Clone, Copy, PartialEq)]
enum Family {
    Sides,
    Numbers,
    Letters,
}

impl Family {
    const ALL: [Self; 3] = [Self::Sides, Self::Numbers, Self::Letters];

    fn rank(self, folded: &str) -> Option<u32> {
        let mut chars = folded.chars();
        match self {
            Self::Numbers => folded.parse().ok(),
            Self::Letters => chars.next().filter(|c| c.is_alphabetic() && chars.next().is_none()).map(u32::from),
            Self::Sides => {
                let words = tokens(folded.as_bytes());
                [Role::Left, Role::Middle, Role::Right]
                    .iter()
                    .position(|&side| words.first().is_some_and(|word| word.has(side)))
                    .map(|side| side as u32)
            }
        }
    }

    /// Three names in order, with the natural ones for any that are missing.
    fn complete(self, names: &[(String, String)], prefix: &str, triples: bool) -> Option<Vec<String>> {
        let mut ranked: Vec<(u32, String)> =
            names.iter().map(|(shown, folded)| Some((self.rank(folded)?, shown.clone()))).collect::<Option<_>>()?;
        ranked.sort();
        let (low, high) = (ranked.first().map_or(0, |name| name.0), ranked.last().map_or(0, |name| name.0));
        if self == Self::Numbers && ranked.len() == 3 {
            return Some(ranked.into_iter().map(|name| name.1).collect());
        }
        if high - low > 2 || ranked.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            return None;
        }
        let first = match self {
            Self::Sides => 0,
            Self::Numbers if high <= 3 => u32::from(low > 0 && !(triples && high < 3)),
            Self::Letters if high <= 'c' as u32 => 'a' as u32,
            Self::Letters if ('x' as u32..='z' as u32).contains(&low) => 'x' as u32,
            _ => low,
        };
        let upper = ranked.first().is_some_and(|name| name.1.ends_with(char::is_uppercase));
        let natural = |rank: u32| match self {
            Self::Sides => Some(["left", "mid", "right"][rank as usize].into()),
            Self::Numbers => Some(format!("{prefix}{rank}")),
            Self::Letters => char::from_u32(rank)
                .map(|c| format!("{prefix}{}", if upper { c.to_uppercase().to_string() } else { c.into() })),
        };
        let name =
            |rank| ranked.iter().find(|name| name.0 == rank).map(|name| name.1.clone()).or_else(|| natural(rank));
        (first..first.checked_add(3)?).map(name).collect()
    }
}
