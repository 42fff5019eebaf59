//! The towers as SVG. Animation is SMIL, which plays inside an `<img>` too.

use super::palette::{FAULT, INK, WOOD, disk_colours};
use super::scene::{FIRST_SECONDS, FLIGHT_TIMES, Flight, Point, Scene, describe};
use super::svg::{self, Hex, escape};

pub(super) fn svg(scene: &Scene) -> String {
    let (body, height) = body(scene);
    svg::document(scene.width(), height, &format!("Tower of Hanoi: {}", describe(scene.puzzle)), &body)
}

pub(super) fn pair([upper, lower]: [Scene; 2]) -> String {
    let ((first, height), (second, more)) = (body(&upper), body(&lower));
    let both = format!("{first}<g transform=\"translate(0 {height})\">\n{second}</g>\n");
    svg::document(upper.width(), height + more, &format!("Tower of Hanoi: {}", describe(upper.puzzle)), &both)
}

/// When things happen, as shares of one loop.
struct Clock {
    each: f64,
    total: f64,
}

impl Clock {
    fn share(&self, moves: f64) -> f64 {
        (FIRST_SECONDS + moves * self.each) / self.total
    }

    fn timing(&self, times: impl Iterator<Item = f64>) -> String {
        let times: Vec<String> = times.map(|time| ((time * 1e6).round() / 1e6).to_string()).collect();
        format!("keyTimes=\"{}\" dur=\"{:.2}s\" repeatCount=\"indefinite\"", times.join(";"), self.total)
    }

    /// A group that is seen only from one share of the loop to another.
    fn during(&self, from: f64, to: f64, content: &str) -> String {
        let timing = self.timing([0.0, from, to].into_iter());
        let first = u8::from(from == 0.0);
        format!(
            "<g opacity=\"{first}\">{content}<animate attributeName=\"opacity\" calcMode=\"discrete\" values=\"{first};1;0\" {timing}/></g>\n"
        )
    }
}

fn body(scene: &Scene) -> (String, i32) {
    let (moves, each) = (scene.moves.len() as f64, scene.move_seconds());
    let clock = Clock { each, total: FIRST_SECONDS + moves * each + scene.last_seconds() };
    let flights = scene.flights();
    let mut body = furniture(scene);
    body.extend((1..).zip(scene.centres()).map(|(number, centre)| disk(scene, number, centre, &flights, &clock)));

    let captions = scene.captions(|peg| scene.name(scene.puzzle.pegs().name(peg)));
    for (index, caption) in captions.iter().enumerate() {
        let is_last = index + 1 == captions.len();
        let mut content = svg::lines(scene.width() / 2, scene.caption_y(), caption);
        if is_last && scene.stumble.is_some() {
            content = format!("<g fill=\"{}\">{content}</g>{}", Hex(FAULT), fault_mark(scene));
        }
        if !scene.moves.is_empty() {
            let from = if index == 0 { 0.0 } else { clock.share(index as f64 - 1.0) };
            body += &clock.during(from, if is_last { 1.0 } else { clock.share(index as f64) }, &content);
        } else if is_last {
            body += &format!("{content}\n");
        }
    }
    (body, scene.height(captions.iter().map(Vec::len).max().unwrap_or(1)))
}

fn furniture(scene: &Scene) -> String {
    let (top, base, wood) = (scene.peg_top(), scene.base_y(), Hex(WOOD));
    let peg = |peg| {
        let (x, name) = (scene.peg_x(peg), escape(&scene.name(scene.puzzle.pegs().name(peg))));
        format!(
            "<rect x=\"{}\" y=\"{top}\" width=\"6\" height=\"{}\" rx=\"3\" fill=\"{wood}\"/>\
             <text x=\"{x}\" y=\"{}\" font-weight=\"600\">{name}</text>\n",
            x - 3,
            base - top + 4,
            scene.names_y()
        )
    };
    let pegs: String = scene.puzzle.pegs().iter().map(peg).collect();
    format!(
        "{pegs}<rect x=\"14\" y=\"{base}\" width=\"{}\" height=\"6\" rx=\"3\" fill=\"{wood}\"/>\n",
        scene.width() - 28
    )
}

fn disk(scene: &Scene, number: u16, centre: Point, flights: &[Flight], clock: &Clock) -> String {
    let own = (0..).zip(flights).filter(|(_, flight)| flight.disk == number);
    let mut stops = vec![(0.0, centre)];
    stops.extend(own.flat_map(|(index, flight)| {
        FLIGHT_TIMES.map(|time| clock.share(f64::from(index) + time)).into_iter().zip(flight.points)
    }));
    stops.push((1.0, stops[stops.len() - 1].1));
    let values: Vec<String> = stops.iter().map(|(_, (x, y))| format!("{x} {y}")).collect();
    let motion = match stops.len() {
        2 => String::new(),
        _ => format!(
            "<animateTransform attributeName=\"transform\" type=\"translate\" values=\"{}\" {}/>",
            values.join(";"),
            clock.timing(stops.iter().map(|stop| stop.0))
        ),
    };
    let (width, height, (colour, text)) = (scene.disk_width(number), scene.disk_height, disk_colours(number));
    format!(
        "<g transform=\"translate({})\"><rect x=\"{}\" y=\"{}\" width=\"{width}\" height=\"{}\" rx=\"{}\" fill=\"{}\" stroke=\"{}\" \
         stroke-opacity=\".45\"/><text y=\"4\" font-size=\"{}\" font-weight=\"600\" fill=\"{}\">{number}</text>{motion}</g>\n",
        values[0],
        -width / 2,
        -height / 2,
        height - 1,
        height / 2 - 2,
        Hex(colour),
        Hex(INK),
        if height < 20 { 11 } else { 13 },
        Hex(text),
    )
}

/// A crossed-out arrow for the move that cannot be made.
fn fault_mark(scene: &Scene) -> String {
    let Some((from, to)) = scene.stumble.and_then(|stumble| stumble.pegs) else { return String::new() };
    let (from, to, y, low) = (scene.peg_x(from), scene.peg_x(to), scene.lift_y(), scene.peg_top() - 3);
    format!(
        "<g fill=\"none\" stroke=\"{}\" stroke-width=\"2.5\" stroke-linecap=\"round\">\
         <path d=\"M{from} {low}V{y}H{to}V{low}\" stroke-dasharray=\"5 5\"/>\
         <path d=\"M{} {}l5 5 5-5M{} {}l16 16m0-16l-16 16\"/></g>",
        Hex(FAULT),
        to - 5,
        low - 5,
        from.midpoint(to) - 8,
        y - 8,
    )
}
