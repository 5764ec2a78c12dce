//! The text of `clt api NAME`.

use clt_value::StructType;

use crate::constants::{Constant, show};
use crate::{Api, CType, Function, Parameter, Part, Query, Role};

const LINE_WIDTH: usize = 100;

impl Api {
    /// All that is known of a function, a query, a constant or a type, in lines that each end in a newline.
    pub fn describe(&self, name: &str) -> Option<String> {
        let lines = match (self.function(name), self.constants.get(name)) {
            (Some(function), _) => self.describe_function(function),
            (None, Some(constant)) => self.describe_constant(constant),
            (None, None) => self.describe_type(name, self.types.get(name)?),
        };
        Some(lines.join("\n") + "\n")
    }

    /// Every name that [`Self::describe`] knows.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let functions = self.functions().map(|function| &*function.name);
        functions.chain(self.constant_names()).chain(self.types.iter().map(|(name, _)| name))
    }

    fn describe_function(&self, function: &Function) -> Vec<String> {
        let origin = match (function.since, &function.extension) {
            (Some(since), _) => format!("since OpenCL {since}"),
            (None, Some(extension)) => format!("from {extension}"),
            (None, None) => "from the suite".to_owned(),
        };
        let mut lines = vec![format!("{}, {origin}", function.returns.declare(&function.name))];
        let mut rows = vec![("Parameter".to_owned(), "If left out".to_owned())];
        rows.extend(function.parameters.iter().map(|parameter| {
            let declaration = match &parameter.ty {
                CType::Callback(_) => format!("callback {}", parameter.name),
                ty => ty.declare(&parameter.name),
            };
            (declaration, self.default(function, parameter))
        }));
        if !function.parameters.is_empty() {
            lines.push(String::new());
            lines.extend(columns(&rows));
        }
        for (before, earlier) in self.earlier_signatures(&function.name) {
            let heading = format!("Parameters before version {before} of the extension");
            lines.extend(paragraph(&heading, earlier.parameters.iter().map(|parameter| &*parameter.name)));
        }
        let queries = self.queries().filter(|query| query.function == function.name);
        lines.extend(paragraph("Queries", queries.map(|query| &*query.constant)));
        lines.extend(paragraph("Errors", self.errors(&function.name).iter().copied()));
        lines
    }

    fn default(&self, function: &Function, parameter: &Parameter) -> String {
        let name = |index: &usize| &*function.parameters[*index].name;
        let remainder = |object: &usize, start: Option<&usize>| match start {
            Some(start) => format!("{} after {}", name(object), name(start)),
            None => name(object).to_owned(),
        };
        let text = match &parameter.role {
            Role::Required
            | Role::KernelArgument
            | Role::Memory { optional: false }
            | Role::Payload { optional: false } => "required",
            Role::Region { of_images: false, .. } => "that of the host data, else what remains of the buffer",
            Role::Zero if matches!(parameter.ty, CType::Number(..)) => "0",
            Role::Zero | Role::Properties | Role::Memory { .. } | Role::Payload { .. } => "NULL",
            Role::Callback => "NULL; &name records its calls",
            Role::UserData => "supplied with the callback",
            Role::Origin => "[0, 0, 0]",
            Role::DeviceList if function.part(Part::Program).is_some() => "the devices of program",
            Role::DeviceList => "the devices of context",
            Role::ErrorCode | Role::Room => "supplied",
            Role::Output { mandatory: true, .. } => "supplied; &name binds it",
            Role::Output { mandatory: false, .. } => "NULL; &name binds it",
            Role::Listing { .. } | Role::Answer { .. } => "supplied; `name =` binds it",
            Role::Fixed(value) => &self.spell(&parameter.ty.to_string(), (*value).into()).unwrap_or(value.to_string()),
            Role::Given(given) => given.name(),
            Role::GivenList(given) => &format!("[{}]", given.name()),
            Role::CountOf(list) => &format!("the length of {}", name(list)),
            Role::SizeOf(payload) => &format!("the size of {}", name(payload)),
            Role::LengthsOf(list) => &format!("the size of each of {}", name(list)),
            Role::Extent { data, objects } => {
                let rests: Vec<_> = objects.iter().map(|(object, offset)| remainder(object, offset.as_ref())).collect();
                let sizes = data.iter().map(|memory| format!("the size of {}", name(memory)));
                &sizes.chain(least_of(&rests)).collect::<Vec<_>>().join(", else ")
            }
            Role::Region { objects, .. } => {
                let rests: Vec<_> = objects.iter().map(|(image, origin)| remainder(image, Some(origin))).collect();
                &least_of(&rests).unwrap_or_default()
            }
        };
        text.to_owned()
    }

    fn describe_constant(&self, constant: &Constant) -> Vec<String> {
        let ty = constant.ty.as_ref().map(|ty| format!(" ({ty})")).unwrap_or_default();
        let mut lines = vec![format!("{} = {}{ty}", constant.name, show(constant.value))];
        for query in self.queries.by_constant(&constant.name) {
            lines.push(String::new());
            lines.extend(self.describe_query(query));
        }
        let returning = self.functions().filter(|function| self.errors(&function.name).contains(&&*constant.name));
        lines.extend(paragraph("An error of", returning.map(|function| &*function.name)));
        lines
    }

    fn describe_query(&self, query: &Query) -> Vec<String> {
        let object = query.object.trim_start_matches("cl_").trim_end_matches("_id").replace("command_queue", "queue");
        let rows = [
            Some(("Query of", query.function.to_string())),
            Some(("Type", query.answer.to_string())),
            self.is_member(query).then(|| ("In a spec", format!("{object}.{}", query.member))),
            query.since.map(|since| ("Since", format!("OpenCL {since}"))),
        ];
        columns(&rows.into_iter().flatten().map(|(label, text)| (label.to_owned(), text)).collect::<Vec<_>>())
    }

    fn describe_type(&self, name: &str, ty: &CType) -> Vec<String> {
        match ty {
            CType::Struct(layout) => describe_struct(layout),
            CType::Handle(_) => {
                let release = self.release(name).map(|function| format!(", released by {}", function.name));
                let mut lines = vec![format!("{name}, a handle{}", release.unwrap_or_default())];
                lines.extend(paragraph("Members", self.members(name).map(|query| &*query.member)));
                lines
            }
            CType::Number(scalar, _) => {
                let mut lines = vec![format!("{name} = {}", scalar.name())];
                lines.extend(paragraph("Values", self.constants.of_type(name).map(|constant| &*constant.name)));
                lines
            }
            other => vec![format!("{name} = {other}")],
        }
    }
}

fn describe_struct(layout: &StructType) -> Vec<String> {
    let mut rows = vec![("Field".to_owned(), "Offset".to_owned())];
    rows.extend(layout.fields.iter().map(|field| {
        let dimensions: String = field.dimensions.iter().map(|length| format!("[{length}]")).collect();
        (format!("{} {}{dimensions}", field.element, field.name), field.offset.to_string())
    }));
    [vec![format!("{}, a struct of {} bytes", layout.name, layout.size), String::new()], columns(&rows)].concat()
}

fn least_of(remainders: &[String]) -> Option<String> {
    match remainders {
        [] => None,
        [only] => Some(format!("the rest of {only}")),
        several => Some(format!("the least of {}", several.join(" and "))),
    }
}

fn columns(rows: &[(String, String)]) -> Vec<String> {
    let width = rows.iter().map(|(left, _)| left.len()).max().unwrap_or(0);
    rows.iter().map(|(left, right)| format!("  {left:width$}  {right}")).collect()
}

/// A heading over filled lines of names; nothing if there are none.
fn paragraph<'a>(heading: &str, names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for name in names {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + name.len() <= LINE_WIDTH => *line += &format!(" {name}"),
            _ => lines.push(format!("  {name}")),
        }
    }
    if !lines.is_empty() {
        lines.splice(0..0, [String::new(), format!("{heading}:")]);
    }
    lines
}
