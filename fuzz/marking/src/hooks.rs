// What the calls in the changed lines lead to. The gate adds this to the crate, as a module.

unsafe extern "Rust" {
    // SAFETY: `banrye-runtime` defines it with this signature.
    safe fn banrye_site(site: usize, outcome: bool, left: i128, right: i128) -> bool;
}

#[inline(always)]
pub fn condition(site: usize, outcome: bool, sides: [Option<i128>; 2]) -> bool {
    match sides {
        [Some(left), Some(right)] => banrye_site(site, outcome, left, right),
        _ => banrye_site(site, outcome, 0, 0),
    }
}

#[inline(always)]
pub fn statement(site: usize) {
    banrye_site(site, true, 0, 0);
}

#[inline(always)]
pub fn value<T>(site: usize, value: T) -> T {
    note(site, &value);
    value
}

#[inline(always)]
pub fn note<T>(site: usize, value: &T) {
    integer(value).map(|number| banrye_site(site, true, number, 0));
}

#[inline(always)]
pub fn side<'v, T: ?Sized>(slot: &mut Option<i128>, value: &'v T) -> &'v T {
    *slot = integer(value);
    value
}

/// A trait would need the type to be known where the call is written, and so break inference.
#[inline(always)]
fn integer<T: ?Sized>(value: &T) -> Option<i128> {
    macro_rules! one_of {
        ($($integer:ty)*) => {$(
            if core::any::type_name::<T>() == stringify!($integer) {
                // SAFETY: no other type has a name without a path.
                return Some(unsafe { *(value as *const T as *const $integer) } as i128);
            }
        )*};
    }
    one_of!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize char);
    None
}
