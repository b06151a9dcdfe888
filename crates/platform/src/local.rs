//! Values of which each machine has its own. Tests run side by side, so on a host each thread is a machine.

/// Declares a `static` with the calls that `thread_local!` gives a `RefCell<Option<T>>`.
#[macro_export]
macro_rules! per_machine {
    (static $name:ident: $kind:ty) => {
        #[cfg(target_os = "none")]
        static $name: $crate::local::Local<$kind> = $crate::local::Local::EMPTY;
        #[cfg(not(target_os = "none"))]
        std::thread_local! {
            static $name: core::cell::RefCell<Option<$kind>> = const { core::cell::RefCell::new(None) }
        }
    };
}

#[cfg(target_os = "none")]
pub struct Local<T>(core::cell::RefCell<Option<T>>);

// SAFETY: threads take turns on one core, and `with_borrow_mut` keeps interrupt handlers out.
#[cfg(target_os = "none")]
unsafe impl<T> Sync for Local<T> {}

#[cfg(target_os = "none")]
impl<T> Local<T> {
    #[allow(
        clippy::declare_interior_mutable_const,
        reason = "it only starts a static"
    )]
    pub const EMPTY: Self = Self(core::cell::RefCell::new(None));

    pub fn with_borrow_mut<R>(&self, action: impl FnOnce(&mut Option<T>) -> R) -> R {
        assert!(
            !ia32_dos_rt::irq::in_handler(),
            "an interrupt handler cannot use the engine"
        );
        action(&mut self.0.borrow_mut())
    }

    pub fn replace(&self, value: Option<T>) -> Option<T> {
        self.with_borrow_mut(|old| core::mem::replace(old, value))
    }
}
