//! The keys and constant strings of observations.

use crate::engine::Side;
use crate::games::kanonball::Body;
use crate::scripting::{InternedString, interned_strings};

interned_strings! {
    me mates enemies ball score turn last
    id name body team node has_ball down safe
    dir speed owner receiver cost
    red blue ecto meso uber
}

pub fn of_side(side: Side) -> InternedString {
    [red, blue][side]
}

pub fn of_body(kind: Body) -> InternedString {
    [ecto, meso, uber][kind as usize]
}
