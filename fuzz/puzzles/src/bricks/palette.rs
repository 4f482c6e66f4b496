//! The powers that guided search gives to bricks.

use banrye_search::Dice;

/// 1s, with a share of stronger bricks.
pub struct Palette {
    share: usize,
    weakest: i32,
    strongest: i32,
}

impl Palette {
    pub fn new(dice: &mut Dice<'_>) -> Self {
        let (share, strongest) = dice.pick(&[
            (0, 2),
            (25, 2),
            (40, 2),
            (55, 2),
            (15, 3),
            (25, 3),
            (35, 3),
            (20, 4),
            (10, 6),
            (4, 9),
            (10, 9),
            (25, 9),
            (90, 9),
        ]);
        Self { share, weakest: dice.pick(&[2, 2, 2, strongest]), strongest }
    }

    pub fn power(&self, dice: &mut Dice<'_>) -> i8 {
        if dice.chance(self.share) { dice.within(self.weakest..=self.strongest) as i8 } else { 1 }
    }
}

pub fn bomb(dice: &mut Dice<'_>) -> i8 {
    if dice.chance(70) { dice.pick(&[2, 2, 3]) } else { dice.edgy(3..=9) as i8 }
}

pub fn any_power(dice: &mut Dice<'_>) -> i8 {
    if dice.chance(30) { 1 } else { bomb(dice) }
}
