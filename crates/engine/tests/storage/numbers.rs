//! Saves that are a few numbers.

use mode13::storage::SaveSlots;
use mode13::{ExitCode, headless::Headless};

#[test]
fn numbers_come_back_only_in_their_own_count() {
    let outcome = Headless::new().run(|| {
        let slots = SaveSlots::new("SAVE", 1);
        slots.save_numbers(0, "", &[1, u32::MAX])?;
        let mut save = slots.load(0)?.unwrap();
        assert_eq!(save.data, [1, 0, 0, 0, 255, 255, 255, 255]);
        assert_eq!(save.numbers(), Some([1, u32::MAX]));
        assert_eq!((save.numbers::<1>(), save.numbers::<3>()), (None, None));
        save.data.push(0);
        assert_eq!(save.numbers::<2>(), None);
        Ok(ExitCode::SUCCESS)
    });
    assert_eq!(outcome.result, Ok(ExitCode::SUCCESS));
}
