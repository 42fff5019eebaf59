// The shapes of the JSON that `crates/hanoi-wasm` takes and gives. A peg is its index, from 0.

export const RULES = ['classic', 'adjacent', 'cyclic', 'star'] as const;
export type RuleName = (typeof RULES)[number];
export type Arc = [from: number, to: number];
/** The peg of each disk, smallest first. */
export type Position = number[];
export type Point = [x: number, y: number];

export interface Puzzle {
  pegs: string[];
  rule: RuleName | Arc[];
  start: Position;
  goal: Position;
}

export interface Description {
  arcs: Arc[];
  directions: string;
}

export interface Move {
  disk: number;
  from: number;
  to: number;
}

export interface Graph {
  /** Fewer than the puzzle's where those are too many to show. */
  disks: number;
  dots: Point[];
  edges: [Point, Point, twoWay: boolean][];
  goal: Point;
}

export interface GameView {
  position: Position;
  moves: number;
  solved: boolean;
  ending: string | null;
  canRedo: boolean;
  hasLog: boolean;
  attemptBegan: number;
  fewestLabel: string;
  fewest: string;
  outlook: string;
  onCourse: boolean | null;
  way: { pending: boolean; hasNext: boolean; whole: boolean; tooLong: boolean; obstacle: string | null };
  path: Point[] | null;
}

export interface Hint {
  move: Move;
  sentence: string;
}

export interface LogRow {
  milliseconds: number;
  action: string;
  moves: number;
  disk: number | null;
  from: string | null;
  to: string | null;
  distance: string | null;
}

export interface Resumed {
  puzzle: Puzzle;
  stored: string;
  sentence: string;
}

export interface Frame {
  n: number;
  source: string;
  target: string;
  spare: string;
  line: string;
}

export interface Choice {
  source: string;
  target: string;
  bar: string | null;
  in_hand: boolean;
}

export interface CallNode {
  n: number;
  source: string;
  target: string;
  state: 'ahead' | 'waiting' | 'running' | 'done';
  first_move: string;
  calls: CallNode[];
}

export interface LessonView {
  position: Position;
  step: string;
  length: string;
  linesRun: number;
  atEnd: boolean;
  beat: { line: string; sentence: string; calls: Frame[]; choices: Choice[] };
  tree: CallNode | null;
  recurrence: string;
}

export const CHECK_OPTIONS = ['disks', 'rule', 'arcs', 'pegs', 'from', 'to', 'template', 'list'] as const;
export type CheckOptions = Partial<Record<(typeof CHECK_OPTIONS)[number], string>>;

export interface Remark {
  move: number;
  line: number;
  message: string;
}

/** The part of `hanoi check --json` that the page reads. */
export interface Report {
  verdict: string;
  solved: boolean;
  moves: number;
  shortest: string | null;
  first_wasted: number | null;
  fault: (Remark & { kind: string }) | null;
  misprint: Remark | null;
  bugs: string[];
  position: number[][] | null;
  reading: { layout: string | null; assumed: string[] };
}

export interface CheckView {
  report: Report;
  puzzle: Puzzle;
  summary: string;
  complaint: string | null;
  details: [label: string, text: string][];
  hasReplay: boolean;
  stumble: { message: string; pegs: Arc | null } | null;
}

export interface Excerpt {
  first: number;
  lines: string[];
  goes_on: boolean;
}

export interface Moment {
  position: Position;
  sentence: string | null;
}
