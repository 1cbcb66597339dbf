//! Generates the conversions between the types of [`schema`](super::schema) and the model.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use crate::common::Diagnostic;

/// As `Into`, but it also maps over collections.
pub trait Convert<T> {
    fn convert(self) -> T;
}

/// Defines a stored enum with the same unit variants as a model enum, and both conversions.
macro_rules! stored_enum {
    ($name:ident = $module:ident::$model:ident { $($variant:ident),* $(,)? }) => {
        #[derive(Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        enum $name { $($variant),* }

        impl Convert<$name> for $module::$model {
            fn convert(self) -> $name {
                match self { $(Self::$variant => $name::$variant),* }
            }
        }

        impl Convert<$module::$model> for $name {
            fn convert(self) -> $module::$model {
                match self { $(Self::$variant => $module::$model::$variant),* }
            }
        }
    };
}
pub(super) use stored_enum;

/// Defines a stored struct and both conversions. A field is `stored_name: StoredType = model_name`.
macro_rules! stored_struct {
    ($name:ident = $module:ident::$model:ident {
        $($(#[$attribute:meta])* $field:ident: $type:ty = $model_field:ident),* $(,)?
    }) => {
        #[derive(Serialize, Deserialize)]
        struct $name { $($(#[$attribute])* $field: $type,)* }

        impl Convert<$name> for $module::$model {
            fn convert(self) -> $name {
                $name { $($field: self.$model_field.convert(),)* }
            }
        }

        impl Convert<$module::$model> for $name {
            fn convert(self) -> $module::$model {
                $module::$model { $($model_field: self.$field.convert(),)* }
            }
        }
    };
}
pub(super) use stored_struct;

macro_rules! impl_identity {
    ($($type:ty),*) => {
        $(impl Convert<$type> for $type {
            fn convert(self) -> Self {
                self
            }
        })*
    };
}
impl_identity!(u32, u64, usize, String, Arc<str>, Diagnostic);

impl<A: Convert<B>, B> Convert<Option<B>> for Option<A> {
    fn convert(self) -> Option<B> {
        self.map(A::convert)
    }
}

impl<A: Convert<B>, B, const N: usize> Convert<[B; N]> for [A; N] {
    fn convert(self) -> [B; N] {
        self.map(A::convert)
    }
}

impl<A: Convert<B>, B> Convert<Vec<B>> for Vec<A> {
    fn convert(self) -> Vec<B> {
        self.into_iter().map(A::convert).collect()
    }
}

impl<A: Convert<B>, B> Convert<VecDeque<B>> for VecDeque<A> {
    fn convert(self) -> VecDeque<B> {
        self.into_iter().map(A::convert).collect()
    }
}

impl<A: Convert<B>, B> Convert<BTreeMap<String, B>> for BTreeMap<String, A> {
    fn convert(self) -> BTreeMap<String, B> {
        self.into_iter().map(|(key, value)| (key, value.convert())).collect()
    }
}
