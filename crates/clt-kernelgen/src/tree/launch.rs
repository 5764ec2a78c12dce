//! The range of a launch, and each work-item's place in it.

/// A set of work-items is one `u128`.
pub const MOST_ITEMS: usize = 128;

/// Work-items are numbered group by group.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Launch {
    /// One to three.
    pub axes: Vec<Axis>,
    pub group_size: GroupSize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Axis {
    pub groups: usize,
    pub local: usize,
    pub offset: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GroupSize {
    Given,
    /// Also by `reqd_work_group_size`.
    Required,
    /// Left to the driver, if the kernel cannot tell.
    Free,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Id {
    /// The linear global id, without the offset.
    Item,
    /// The linear local id.
    InGroup,
    /// The linear id of the group.
    Group,
    /// Written as a literal, but follows the launch when that is reduced.
    GroupSize,
    /// A work-item function and its dimension.
    Query(Query, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Query {
    GlobalId,
    LocalId,
    GroupId,
    GlobalSize,
    LocalSize,
    Groups,
    Offset,
}

impl Query {
    pub fn name(self) -> &'static str {
        match self {
            Self::GlobalId => "get_global_id",
            Self::LocalId => "get_local_id",
            Self::GroupId => "get_group_id",
            Self::GlobalSize => "get_global_size",
            Self::LocalSize => "get_local_size",
            Self::Groups => "get_num_groups",
            Self::Offset => "get_global_offset",
        }
    }
}

impl Id {
    pub fn depends_on_groups(self) -> bool {
        !matches!(self, Self::Item | Self::Query(Query::GlobalId | Query::GlobalSize | Query::Offset, _))
    }
}

impl Axis {
    pub const SINGLE: Self = Self { groups: 1, local: 1, offset: 0 };

    pub fn global(&self) -> usize {
        self.groups * self.local
    }
}

impl Launch {
    pub fn line(groups: usize, local: usize) -> Self {
        Self { axes: vec![Axis { groups, local, offset: 0 }], group_size: GroupSize::Given }
    }

    pub fn items(&self) -> usize {
        self.groups() * self.items_in_group()
    }

    pub fn groups(&self) -> usize {
        self.axes.iter().map(|axis| axis.groups).product()
    }

    pub fn items_in_group(&self) -> usize {
        self.axes.iter().map(|axis| axis.local).product()
    }

    pub fn has_offset(&self) -> bool {
        self.axes.iter().any(|axis| axis.offset > 0)
    }

    pub fn value(&self, id: Id, item: usize) -> usize {
        let size = self.items_in_group();
        match id {
            Id::Item => self.axes.iter().enumerate().rev().fold(0, |outer, (dimension, axis)| {
                outer * axis.global() + self.query(Query::GlobalId, dimension, item) - axis.offset
            }),
            Id::InGroup => item % size,
            Id::Group => item / size,
            Id::GroupSize => size,
            Id::Query(query, dimension) => self.query(query, dimension, item),
        }
    }

    fn query(&self, query: Query, dimension: usize, item: usize) -> usize {
        let axis = self.axes.get(dimension).unwrap_or(&Axis::SINGLE);
        let stride = |extent: fn(&Axis) -> usize| self.axes.iter().take(dimension).map(extent).product::<usize>();
        let local = item / stride(|axis| axis.local) % axis.local;
        let group = item / self.items_in_group() / stride(|axis| axis.groups) % axis.groups;
        match query {
            Query::GlobalId => axis.offset + group * axis.local + local,
            Query::LocalId => local,
            Query::GroupId => group,
            Query::GlobalSize => axis.global(),
            Query::LocalSize => axis.local,
            Query::Groups => axis.groups,
            Query::Offset => axis.offset,
        }
    }
}
