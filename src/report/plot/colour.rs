//! Okabe and Ito's colours, which stay apart under every common kind of colour blindness.

use plotters::style::RGBColor;

pub const BLUE: RGBColor = RGBColor(0, 114, 178);
pub const VERMILION: RGBColor = RGBColor(213, 94, 0);
pub const GREEN: RGBColor = RGBColor(0, 158, 115);
pub const PURPLE: RGBColor = RGBColor(204, 121, 167);
pub const ORANGE: RGBColor = RGBColor(230, 159, 0);
pub const SKY: RGBColor = RGBColor(86, 180, 233);
pub const SERIES: [RGBColor; 6] = [BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY];

pub const INK: RGBColor = RGBColor(28, 32, 38);
pub const MUTED: RGBColor = RGBColor(92, 99, 110);
pub const GREY: RGBColor = RGBColor(160, 165, 173);
pub const GRID: RGBColor = RGBColor(226, 229, 233);
pub const WHITE: RGBColor = RGBColor(255, 255, 255);

/// A strength of 0 gives white, and 1 gives the colour itself.
pub fn tint(RGBColor(red, green, blue): RGBColor, strength: f64) -> RGBColor {
    let channel = |full: u8| (255.0 - strength * f64::from(255 - full)).round() as u8;
    RGBColor(channel(red), channel(green), channel(blue))
}
