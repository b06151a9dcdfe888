//! Telling return addresses from other words on a stack, by the code before them.

use super::table::{Item, Symbols};

/// `push ebp`, `mov ebp, esp`.
const PROLOGUE: [u8; 3] = [0x55, 0x89, 0xe5];
const RETURN: u8 = 0xc3;

/// The instruction before a return address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Call {
    To(u32),
    Indirect,
}

impl Symbols<'_> {
    /// The call that returns to `address`, if one does.
    pub fn call_before(&self, address: u32) -> Option<Call> {
        let call = |length: u32| {
            let start = address.wrapping_sub(length);
            let options = iced_x86::DecoderOptions::NONE;
            let found = iced_x86::Decoder::with_ip(32, self.code_at(start), start.into(), options);
            Some(found.into_iter().next()?).filter(|it| it.next_ip32() == address)
        };
        let direct = call(5)
            .filter(|it| it.is_call_near())
            .map(|it| it.near_branch32());
        let direct = direct.filter(|&target| self.function_at(target).is_some());
        let is_indirect = || (2..=7).flat_map(call).any(|it| it.is_call_near_indirect());
        (direct.map(Call::To)).or_else(|| is_indirect().then_some(Call::Indirect))
    }

    /// The return addresses, from the code `at` out, that the chain of frames skips.
    ///
    /// `loose` is what points into code between the stack pointer and the first frame.
    /// Most loose words are left over from earlier calls, so one counts only if its call fits.
    pub fn frameless_callers(
        &self,
        mut at: Option<u32>,
        mut loose: &[u32],
        first_return: Option<u32>,
    ) -> Vec<u32> {
        let first_call = first_return.and_then(|it| self.call_before(it));
        let first_called = match first_call {
            Some(Call::To(address)) => self.function_at(address),
            _ => None,
        };
        let mut callers = Vec::new();
        loop {
            let function = at.and_then(|it| self.function_at(it));
            if let Some((function, at)) = function.zip(at)
                && (Some(function) == first_called || self.has_frame(function, at))
            {
                return callers;
            }
            let call = |&address: &u32| self.call_before(address);
            let is_direct = |it: &u32| match call(it) {
                Some(Call::To(target)) => self.function_at(target) == function,
                _ => false,
            };
            // Reached through a pointer, or by a jump from the function that was called.
            let is_possible = |it: &u32| match (function, first_called) {
                (Some(_), Some(owner)) => call(it).is_some() && owner.range.contains(&(it - 1)),
                _ => call(it) == Some(Call::Indirect),
            };
            let found = loose.iter().position(is_direct);
            let Some(found) = found.or_else(|| loose.iter().position(is_possible)) else {
                return callers;
            };
            callers.push(loose[found]);
            (at, loose) = (Some(loose[found] - 1), &loose[found + 1..]);
        }
    }

    fn has_frame(&self, function: &Item, at: u32) -> bool {
        self.code_at(function.range.start).starts_with(&PROLOGUE)
            && at >= function.range.start + PROLOGUE.len() as u32
            && !self.code_at(at).starts_with(&[RETURN])
    }
}
