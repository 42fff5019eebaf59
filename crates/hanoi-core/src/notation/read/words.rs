//! The few words that matter. Everything else about a layout is inferred.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::token::{Token, tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Comes before a source.
    From,
    /// Comes before a target.
    To,
    /// Comes before a peg that is neither.
    Via,
    Disk,
    /// Several disks, so the line is about a tower and not a move.
    Disks,
    /// May stand between "disk" and its number.
    Numbered,
    /// A word for peg.
    Peg,
    /// A usual name for a peg.
    PegName,
    Left,
    Middle,
    Right,
    /// A verb for moving a disk.
    Move,
    /// Comes before a step's number.
    Step,
    /// Beside a number, makes it a total.
    Total,
    /// After a number, makes it a total, and before one does not.
    Counted,
    /// May stand between a word for total and its number.
    Filler,
    /// After a number, shows that it counts something else.
    Unit,
    /// Stands for moves that were left out, as does `So` before `On`.
    Elision,
    So,
    On,
    /// Asks the user for something.
    Prompt,
    /// Announces the task, or an example.
    Heading,
    /// Begins another attempt.
    Retry,
    /// Sums up, so what follows may be the same moves again.
    Recap,
    /// Shows that a move is only being talked about, as does `Not` before `Allowed`.
    Doubt,
    Not,
    Allowed,
    /// May begin a move's sentence.
    Then,
    /// May stand in a move's sentence and say nothing.
    Article,
    /// May follow a move and say where the disk lands.
    Onto,
    /// Begins a line that shows a position.
    State,
    /// Begins the title of one stage of a solution.
    Stage,
    /// A name that the answer is assigned to.
    Answer,
}

const WORDS: &[(Role, &str)] = &[
    (Role::From, "from source src origin de desde da von van от с со из z od dari tu từ 从 從 由"),
    (
        Role::To,
        "to onto into target dest destination dst para hacia vers sur à nach auf zu naar на в do ke sang 到 至 往",
    ),
    (Role::Via, "via using through with spare aux auxiliary helper temp über usando через 借"),
    (Role::Disk, "disk disc ring plate disco disque scheibe schijf диск кольцо piringan dia đĩa 盘 盤 판 반"),
    (Role::Disks, "disks discs rings plates discos disques scheiben dischi дисков диска"),
    (Role::Numbered, "no nr number id size num"),
    (Role::Peg, "peg rod tower pole post pillar stack tour torre turm stab"),
    (Role::PegName, "source src start origin aux auxiliary spare temp helper target dest dst destination goal end"),
    (Role::Left, "left 左"),
    (Role::Middle, "mid middle centre center 中"),
    (Role::Right, "right 右"),
    (
        Role::Move,
        "move moves moved moving transfer shift put take place mover mova mueve muovi sposta déplacer bewege lege переместить 移 옮",
    ),
    (Role::Step, "step move schritt paso passo étape шаг ход"),
    (
        Role::Total,
        "total moves steps movements count least minimum schritte züge bewegungen movimientos movimentos pasos passos mosse coups déplacements mouvements ходов шагов всего итого 步 共 計 计 총 횟",
    ),
    (Role::Counted, "move step times 次 手 回 회 번"),
    (Role::Filler, "is are was were of in required needed taken made used number no zum ziel 数 數 为 是 수"),
    (Role::Unit, "ms s sec secs second seconds us ns µs milliseconds bytes kb mb calls pegs disk disc 个 秒"),
    (
        Role::Elision,
        "etc more remaining rest continue continues continued continuing omitted truncated skipped snip repeat repeats forth 省",
    ),
    (Role::So, "so"),
    (Role::On, "on"),
    (
        Role::Prompt,
        "enter input how many number press key please height n 输 請 请 枚 입 ingrese digite entrez geben anzahl введите",
    ),
    (Role::Heading, "goal task target solve solving solution problem puzzle example format start"),
    (
        Role::Retry,
        "wait again actually mistake wrong incorrect corrected correction instead redo retry restart attempt alternatively alternative oops sorry scratch hmm revised",
    ),
    (
        Role::Recap,
        "answer summary summarize recap complete full solution sequence verify verification check list try over",
    ),
    (Role::Doubt, "cannot illegal invalid impossible oops"),
    (Role::Not, "not t"),
    (Role::Allowed, "a be work needed necessary valid legal possible allowed"),
    (Role::Then, "first second third then next now and finally lastly"),
    (Role::Article, "the a top topmost smallest largest small medium large is"),
    (Role::Onto, "on onto atop"),
    (Role::State, "state pegs position after result current"),
    (Role::Stage, "step phase part stage"),
    (Role::Answer, "moves answer solution"),
];

static ROLES: LazyLock<FxHashMap<u64, u64>> = LazyLock::new(|| {
    let mut roles = FxHashMap::default();
    for &(role, words) in WORDS {
        for word in tokens(words.as_bytes()) {
            *roles.entry(word.id).or_default() |= 1 << role as u32;
        }
    }
    roles
});

impl Token {
    pub fn has(&self, role: Role) -> bool {
        self.has_any(&[role])
    }

    pub fn has_any(&self, roles: &[Role]) -> bool {
        self.is_word()
            && ROLES.get(&self.id).is_some_and(|known| roles.iter().any(|&role| known >> role as u32 & 1 == 1))
    }

    pub fn is_usual_peg_name(&self) -> bool {
        self.has_any(&[Role::PegName, Role::Left, Role::Middle, Role::Right])
    }
}

pub(crate) fn mentions(tokens: &[Token], role: Role) -> bool {
    tokens.iter().any(|token| token.has(role))
}

/// Whether the tokens hold an arrow that points right.
pub(crate) fn has_arrow(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.is_any("→⟶⇒⟹➜➔➡►▶↦"))
        || tokens.windows(2).any(|pair| pair[0].is_any("-=─~>") && pair[1].is('>'))
}

pub(crate) fn has_left_arrow(tokens: &[Token]) -> bool {
    let leftward = tokens.iter().any(|token| token.is_any("←⟵⇐"))
        || tokens.windows(2).any(|pair| pair[0].is('<') && pair[1].is_any("-="));
    leftward && !has_arrow(tokens)
}

/// Whether the tokens begin a remark: `# …`, `// …` or `/* …`.
pub(crate) fn is_comment(tokens: &[Token]) -> bool {
    match tokens {
        [first, ..] if first.is('#') => true,
        [first, second, ..] => first.is('/') && second.is_any("/*"),
        _ => false,
    }
}
