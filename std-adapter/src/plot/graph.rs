//! A page with a graph.

use quick_xml::escape::escape;

use super::draw::heat_colour;
use super::figure::{Point, extent};
use crate::shape::{Graph, Node};

/// One self-contained HTML page with the graph. Pointing at a node shows what it holds.
pub fn graph_page(title: &str, graph: &Graph) -> String {
    let (places, [low, high]) = (layout(graph), extent(graph.nodes.iter().map(|node| node.value)));
    let largest = graph.nodes.iter().map(|node| node.points.len()).max().unwrap_or(1).max(1) as f64;
    let edge = |(number, &[a, b]): (usize, &[usize; 2])| {
        let ([x, y], [to_x, to_y]) = (places[a], places[b]);
        // Edges between the same nodes bow apart.
        let bow = 0.3
            * graph.edges[..number].iter().rev().take(8).filter(|&&other| other == [a, b]).count()
                as f64;
        let middle = [(x + to_x) / 2.0 + bow * (to_y - y), (y + to_y) / 2.0 - bow * (to_x - x)];
        format!(
            "<path d=\"M{x:.0} {y:.0}Q{:.0} {:.0} {to_x:.0} {to_y:.0}\"/>\n",
            middle[0], middle[1]
        )
    };
    let node = |(number, node): (usize, &Node)| {
        let colour = heat_colour(
            ((node.value - low) / (high - low).max(f64::MIN_POSITIVE)).powi(2),
            [0.0, 1.0],
        );
        let ([x, y], radius) =
            (places[number], 4.0 + 12.0 * (node.points.len() as f64 / largest).sqrt());
        let (count, some) = (node.points.len(), &node.points[..node.points.len().min(20)]);
        format!(
            "<circle cx=\"{x:.0}\" cy=\"{y:.0}\" r=\"{radius:.1}\" fill=\"rgb({},{},{})\"><title>Node {number}: value {:.4}, {count} points, from {some:?}</title></circle>\n",
            colour.0, colour.1, colour.2, node.value,
        )
    };
    format!(
        "{}<title>{title}</title>\n<h1>{title}</h1>\n<p>Nodes: {}. Edges: {}. Loops: {}. Points in no node: {}.\n\
         A node's size shows how many points it holds, and its colour their value, from {low:.4} (violet) to {high:.4} (yellow).</p>\n\
         <svg viewBox=\"-30 -30 1060 760\"><g stroke=\"#999\" fill=\"none\">\n{}</g><g stroke=\"#333\">\n{}</g></svg>\n</html>\n",
        include_str!("page.html"),
        graph.nodes.len(),
        graph.edges.len(),
        graph.loops(),
        graph.dropped.len(),
        graph.edges.iter().enumerate().map(edge).collect::<String>(),
        graph.nodes.iter().enumerate().map(node).collect::<String>(),
        title = escape(title),
    )
}

/// Fruchterman and Reingold's springs, from the nodes in order of their values, within 1,000 by 700.
fn layout(graph: &Graph) -> Vec<Point> {
    let (count, [low, high]) =
        (graph.nodes.len(), extent(graph.nodes.iter().map(|node| node.value)));
    let side = (count as f64).sqrt();
    let start = |(number, node): (usize, &Node)| {
        [
            2.0 * side * (node.value - low) / (high - low).max(f64::MIN_POSITIVE),
            side * (number as f64 * 0.618).fract(),
        ]
    };
    let mut places: Vec<_> = graph.nodes.iter().enumerate().map(start).collect();
    let rounds = (200_000_000 / count.max(1).saturating_pow(2)).min(600);
    for round in 0..rounds {
        let mut forces: Vec<_> = places
            .iter()
            .map(|place| [-0.02 * (place[0] - side), -0.04 * (place[1] - side / 2.0)])
            .collect();
        let mut push = |[a, b]: [usize; 2], strength: fn(f64) -> f64| {
            let apart = [0, 1].map(|axis| places[a][axis] - places[b][axis]);
            let factor = strength(apart[0] * apart[0] + apart[1] * apart[1] + 1e-6);
            (0..2).for_each(|axis| {
                (forces[a][axis], forces[b][axis]) = (
                    forces[a][axis] + factor * apart[axis],
                    forces[b][axis] - factor * apart[axis],
                );
            });
        };
        (0..count).for_each(|a| (0..a).for_each(|b| push([a, b], f64::recip)));
        graph.edges.iter().for_each(|&ends| push(ends, |square| -square.sqrt()));
        let most = 0.3 * side * (1.0 - round as f64 / rounds as f64).powi(2);
        for (place, [x, y]) in places.iter_mut().zip(forces) {
            let share = (most / x.hypot(y)).min(1.0);
            *place = [place[0] + share * x, place[1] + share * y];
        }
    }
    let ends = [0, 1].map(|axis| extent(places.iter().map(|place| place[axis])));
    let scale =
        (1000.0 / (ends[0][1] - ends[0][0])).min(700.0 / (ends[1][1] - ends[1][0])).min(200.0);
    places
        .iter()
        .map(|place| {
            [0, 1].map(|axis| {
                [500.0, 350.0][axis] + scale * (place[axis] - (ends[axis][0] + ends[axis][1]) / 2.0)
            })
        })
        .collect()
}
