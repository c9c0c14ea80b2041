//! A side's clock: main time, with the increment of `--clock` or the Canadian overtime of GTP's `time_settings`.

use std::time::Duration;

use shannon_game::Position;

/// What is kept back from each move for the work around the search, and for the way to the controller.
const MARGIN: f64 = 0.1;
const LEAST_MARGIN_SECONDS: f64 = 0.05;
/// The moves that a clock plans for on an infinite board.
const MOVES_TO_COME: usize = 100;

/// Seconds in which to make so many moves. With no moves, the seconds are main time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Period {
    pub seconds: f64,
    pub moves: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    main: f64,
    increment: f64,
    overtime: Period,
    /// There is none if the game is not timed.
    left: Option<Period>,
}

impl Clock {
    /// Overtime without moves means that there is no limit. So does no time at all.
    pub fn new(main: f64, overtime: Period) -> Clock {
        let is_timed = if overtime.seconds > 0.0 { overtime.moves > 0 } else { main > 0.0 };
        let overtime = if overtime.seconds > 0.0 { overtime } else { Period::default() };
        Clock { main, increment: 0.0, overtime, left: is_timed.then_some(Period { seconds: main, moves: 0 }) }
    }

    pub fn with_increment(main: Duration, increment: Duration) -> Clock {
        Clock { increment: increment.as_secs_f64(), ..Clock::new(main.as_secs_f64(), Period::default()) }
    }

    pub fn restart(&mut self) {
        *self = Clock { increment: self.increment, ..Clock::new(self.main, self.overtime) };
    }

    /// They are negative once the flag has fallen.
    pub fn seconds_left(&self) -> Option<f64> {
        self.left.map(|left| left.seconds)
    }

    pub fn set(&mut self, left: Period) {
        self.left = Some(left);
    }

    /// The time to search for a move, up to the `longest`. There is none if the game is not timed.
    pub fn time_for(&self, position: &Position, longest: Option<Duration>) -> Option<Duration> {
        // Few games fill more than two thirds of the board. Hex is mostly decided by a quarter, and then plays fast.
        let is_hex = position.board().name().is_some_and(|name| name.is_hex());
        let free = || position.free_items().count();
        let filling = || if is_hex { free() / 8 + 7 } else { free() / 3 + 2 };
        let allowed =
            self.allowance(|| if position.board().is_infinite() { MOVES_TO_COME } else { filling() })?;
        Some(allowed.min(longest.unwrap_or(allowed)))
    }

    fn allowance(&self, moves_to_come: impl FnOnce() -> usize) -> Option<Duration> {
        let each =
            |period: Period| if period.moves == 0 { 0.0 } else { period.seconds / f64::from(period.moves) };
        let seconds = match self.left? {
            Period { seconds, moves: 0 } => {
                seconds / moves_to_come().max(1) as f64
                    + each(self.overtime)
                    + self.increment.min(seconds / 2.0)
            }
            period => each(period),
        };
        Some(Duration::from_secs_f64((seconds - (seconds * MARGIN).max(LEAST_MARGIN_SECONDS)).max(0.0)))
    }

    /// Counts a move, for controllers that send no `time_left`.
    pub fn spend(&mut self, time: Duration) {
        let Some(left) = &mut self.left else { return };
        left.seconds -= time.as_secs_f64();
        if left.moves == 0 && left.seconds < 0.0 && self.overtime.moves > 0 {
            *left = Period { seconds: left.seconds + self.overtime.seconds, ..self.overtime };
        }
        match left.moves {
            0 if left.seconds < 0.0 => {}
            0 => left.seconds += self.increment,
            1 => *left = self.overtime,
            _ => left.moves -= 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_side_that_uses_its_whole_allowance_never_loses_on_time() {
        let mut clock = Clock::new(60.0, Period::default());
        let mut spent = Duration::ZERO;
        for moves_to_come in (1..=40).rev() {
            let time = clock.allowance(|| moves_to_come).unwrap();
            clock.spend(time);
            spent += time;
        }
        assert!((50.0..60.0).contains(&spent.as_secs_f64()), "{spent:?}");
    }

    #[test]
    fn overtime_starts_afresh_after_its_moves() {
        let overtime = Period { seconds: 10.0, moves: 2 };
        let mut clock = Clock::new(1.0, overtime);
        clock.spend(Duration::from_secs(3));
        assert_eq!(clock.left, Some(Period { seconds: 8.0, moves: 1 }));
        clock.spend(Duration::from_secs(7));
        assert_eq!(clock.left, Some(overtime));
        assert_eq!(clock.allowance(|| 30), Some(Duration::from_secs_f64(4.5)));
    }

    #[test]
    fn an_increment_comes_after_a_move_in_time_and_is_never_spent_before() {
        let mut clock = Clock::with_increment(Duration::from_secs(1), Duration::from_secs(5));
        assert!(clock.allowance(|| 2).unwrap() < Duration::from_secs(1));
        clock.spend(Duration::from_millis(500));
        assert_eq!(clock.seconds_left(), Some(5.5));
        clock.spend(Duration::from_secs(6));
        assert_eq!(clock.seconds_left(), Some(-0.5));
    }

    #[test]
    fn overtime_without_moves_is_no_limit() {
        assert_eq!(Clock::new(0.0, Period { seconds: 1.0, moves: 0 }).allowance(|| 1), None);
    }
}
