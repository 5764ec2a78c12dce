//! What a replay does, in terms of objects instead of addresses.

use clt_api::Function;
use clt_value::Type;

use crate::data::{Data, Sort};
use crate::objects::{Id, Place};

pub enum Action<'a> {
    Call(Step<'a>),
    /// The application gave up its last reference.
    Release(Id),
    /// The application learnt in some other way that an event is complete.
    Wait(Id),
    Write(Place, Data<'a>),
    Expect(Place, Data<'a>),
}

pub struct Step<'a> {
    pub function: &'static Function,
    /// With the index of each one's parameter. Those that have their default are left out.
    pub arguments: Vec<(usize, Argument<'a>)>,
    pub made: Option<Id>,
    pub status: i32,
    pub has_returned: bool,
    /// What the call has read or mapped when it returns.
    pub result: Option<Box<(Place, Data<'a>)>>,
    /// If it is a blocking transfer that waits for no event: the part of the buffer.
    pub plain_transfer: Option<Box<Place>>,
}

#[derive(Clone)]
pub enum Argument<'a> {
    /// An expression that names no object.
    Written(String),
    Number(u64),
    Object(Id),
    /// Something that the call makes.
    Output(Id),
    /// So many bytes into SVM.
    Address(Id, u64),
    List(Vec<Argument<'a>>),
    Struct(&'static str, Vec<(&'static str, Argument<'a>)>),
    /// Passed by value, with its type where that is known.
    Value(&'a [u8], Option<Type>),
    Local(u64),
    Data(Data<'a>),
    /// The source of this program, as it is in the end.
    Source(Id),
    File(Sort, &'a [u8]),
}

impl Argument<'_> {
    pub fn null() -> Self {
        Self::Written("NULL".to_owned())
    }

    /// The objects that it passes.
    pub fn each_object(&self, visit: &mut impl FnMut(Id)) {
        match self {
            Self::Object(id) | Self::Address(id, _) => visit(*id),
            Self::List(entries) => entries.iter().for_each(|entry| entry.each_object(visit)),
            Self::Struct(_, fields) => fields.iter().for_each(|(_, field)| field.each_object(visit)),
            _ => {}
        }
    }
}

impl<'a> Step<'a> {
    pub fn new(function: &'static Function, arguments: Vec<(usize, Argument<'a>)>) -> Self {
        Self { function, arguments, made: None, status: 0, has_returned: true, result: None, plain_transfer: None }
    }

    pub fn argument(&self, parameter: Option<usize>) -> Option<&Argument<'a>> {
        self.arguments.iter().find(|(index, _)| Some(*index) == parameter).map(|(_, argument)| argument)
    }

    pub fn object(&self, parameter: Option<usize>) -> Option<Id> {
        match self.argument(parameter)? {
            Argument::Object(id) | Argument::Output(id) | Argument::Address(id, _) => Some(*id),
            _ => None,
        }
    }

    /// `None` leaves the parameter out.
    pub fn set(&mut self, parameter: usize, argument: Option<Argument<'a>>) {
        self.arguments.retain(|(index, _)| *index != parameter);
        let place = self.arguments.partition_point(|(index, _)| *index < parameter);
        self.arguments.splice(place..place, argument.map(|argument| (parameter, argument)));
    }

    /// The objects that it binds a name to.
    pub fn outputs(&self) -> impl Iterator<Item = Id> {
        let output = |(_, argument): &(_, Argument)| if let Argument::Output(id) = argument { Some(*id) } else { None };
        self.arguments.iter().filter_map(output).chain(self.made)
    }
}

impl Action<'_> {
    /// Each object that it names, and whether that is a use of it.
    pub fn each_object(&self, mut visit: impl FnMut(Id, bool)) {
        match self {
            Self::Call(step) => {
                step.outputs().for_each(|id| visit(id, false));
                step.arguments.iter().for_each(|(_, argument)| argument.each_object(&mut |id| visit(id, true)));
                step.result.iter().for_each(|result| visit(result.0.object, true));
            }
            Self::Release(id) => visit(*id, false),
            Self::Wait(id) | Self::Write(Place { object: id, .. }, _) | Self::Expect(Place { object: id, .. }, _) => {
                visit(*id, true);
            }
        }
    }
}
