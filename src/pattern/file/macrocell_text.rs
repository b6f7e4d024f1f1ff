//! Golly's macrocell format: `[M2]`, comments, then a line for each node.

use nom::bytes::complete::{take_while_m_n, take_while1};
use nom::character::complete::{char, u32 as number};
use nom::combinator::{all_consuming, opt};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::text::{comment_lines, filled_lines};
use super::{Content, FileError, Macrocell, Node, PatternFile, choose_rule, life};
use crate::pattern::{Rule, Topology};

/// Up to eight rows of up to eight cells, each ended by `$`.
fn leaf(mut input: &str) -> Option<Node> {
    let mut bits = 0;
    for y in 0..8 {
        let row: IResult<&str, &str> =
            terminated(take_while_m_n(0, 8, |c| c == '.' || c == '*'), opt(char('$'))).parse(input);
        let (rest, row) = row.ok().filter(|(rest, row)| rest.is_empty() || rest.len() + row.len() < input.len())?;
        bits = row.match_indices('*').fold(bits, |bits, (x, _)| bits | 1 << (8 * y + x));
        input = rest;
    }
    input.is_empty().then_some(Node::Leaf(bits))
}

fn branch(input: &str) -> Option<Node> {
    let child = || preceded(take_while1(char::is_whitespace), number);
    let parsed: IResult<&str, _> = all_consuming((number, (child(), child(), child(), child()))).parse(input);
    let (_, (level, children)) = parsed.ok()?;
    Some(Node::Branch { level: level.try_into().unwrap_or(u8::MAX), children: children.into() })
}

pub fn read(text: &str, rule: Option<Rule>) -> Result<PatternFile, FileError> {
    let rule = choose_rule(rule, life::stated_rule(text))?;
    let (mut tree, mut last_line) = (Macrocell::default(), text);
    for line in filled_lines(text).skip(1).filter(|line| !line.starts_with('#')) {
        let node = branch(line).or_else(|| leaf(line));
        let node = node.ok_or_else(|| FileError::expected(text, line, "a leaf of 8x8 cells or five numbers"))?;
        tree.push(node).map_err(|error| FileError::at(text, line, error.to_string()))?;
        last_line = line;
    }
    if let Some((root, others)) = tree.nodes().split_last()
        && others.iter().any(|node| node.level() >= root.level())
    {
        return Err(FileError::at(text, last_line, "the last node is not the largest, so the file has been cut short"));
    }
    match rule.topology() {
        Topology::Plane => Ok(PatternFile { content: Content::Tree(tree), rule }),
        _ => PatternFile::positioned(tree.to_pattern()?, rule),
    }
}

impl Macrocell {
    /// The text of a macrocell file. The comment may be empty, or have several lines.
    pub fn to_text(&self, rule: Rule, comment: &str) -> String {
        let mut text = format!("[M2] (digitlife {})\n#R {rule}\n", env!("CARGO_PKG_VERSION"));
        text += &comment_lines("#C ", comment);
        for &node in self.nodes() {
            match node {
                Node::Leaf(bits) => {
                    let rows = (8 - bits.leading_zeros() as usize / 8).max(1);
                    for row in &bits.to_le_bytes()[..rows] {
                        text.extend((0..8 - row.leading_zeros()).map(|x| if row >> x & 1 == 1 { '*' } else { '.' }));
                        text.push('$');
                    }
                }
                Node::Branch { level, children: [north_west, north_east, south_west, south_east] } => {
                    text += &format!("{level} {north_west} {north_east} {south_west} {south_east}");
                }
            }
            text.push('\n');
        }
        text
    }
}
