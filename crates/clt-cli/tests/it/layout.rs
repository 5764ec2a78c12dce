//! clt lays structs out as a device's compiler does.

use clt_outcome::Status::{Fail, Pass};
use fastrand::Rng;

use crate::support::{Driver, Project};

const STRUCTS: usize = 24;

struct Field {
    /// A scalar with its lanes, or the number of an earlier struct.
    element: Result<(&'static str, usize), usize>,
    length: Option<usize>,
}

fn field(rng: &mut Rng, number: usize) -> Field {
    let scalar = rng.choice(["char", "ushort", "int", "ulong", "float"]).unwrap();
    let lanes = rng.choice([1, 1, 1, 2, 3, 4, 8, 16]).unwrap();
    // Only the first structs are nested, which keeps all of them small.
    let element = if number > 0 && rng.u8(..4) == 0 { Err(rng.usize(..number.min(4))) } else { Ok((scalar, lanes)) };
    Field { element, length: (rng.u8(..4) == 0).then(|| rng.usize(1..4)) }
}

impl Field {
    fn ty(&self) -> String {
        match self.element {
            Ok((scalar, 1)) => scalar.to_owned(),
            Ok((scalar, lanes)) => format!("{scalar}{lanes}"),
            Err(number) => format!("S{number}"),
        }
    }

    fn declaration(&self, position: usize) -> String {
        format!("{} f{position}{}; ", self.ty(), self.length.map(|length| format!("[{length}]")).unwrap_or_default())
    }
}

/// Adds statements that give each member under `place` a number of its own, and returns the value that results.
fn fill(structs: &[Vec<Field>], number: usize, place: &str, statements: &mut Vec<String>) -> String {
    let mut element = |field: &Field, place: String| match field.element {
        Ok(_) => {
            let value = statements.len() % 100;
            statements.push(format!("{place} = {value};"));
            format!("{}({value})", field.ty())
        }
        Err(inner) => fill(structs, inner, &place, statements),
    };
    let fields = structs[number].iter().enumerate().map(|(position, field)| match field.length {
        None => element(field, format!("{place}.f{position}")),
        Some(length) => {
            let entries: Vec<_> = (0..length).map(|at| element(field, format!("{place}.f{position}[{at}]"))).collect();
            format!("[{}]", entries.join(", "))
        }
    });
    format!("S{number}({})", fields.collect::<Vec<_>>().join(", "))
}

/// A kernel that reports the size of random structs, and writes every member of the second in an array of each.
fn spec(rng: &mut Rng) -> String {
    let structs: Vec<Vec<Field>> =
        (0..STRUCTS).map(|number| (0..rng.usize(1..6)).map(|_| field(rng, number)).collect()).collect();
    let [mut types, mut typedefs, mut buffers, mut expect, mut parameters, mut arguments] =
        [const { String::new() }; 6];
    let mut statements = Vec::new();
    for (n, fields) in structs.iter().enumerate() {
        let body: String = fields.iter().enumerate().map(|(position, field)| field.declaration(position)).collect();
        let (packed, attribute) = if rng.u8(..4) == 0 { ("packed ", "__attribute__((packed))") } else { ("", "") };
        types += &format!("  S{n}: {packed}struct {{ {body}}}\n");
        typedefs += &format!("  typedef struct {attribute} {{ {body}}} S{n};\n");
        buffers += &format!("  s{n}: S{n}[2]\n");
        expect += &format!("  s{n}[1]: {}\n", fill(&structs, n, &format!("s{n}[1]"), &mut statements));
        expect += &format!("  sizes[{n}]: sizeof(S{n})\n");
        statements.push(format!("sizes[{n}] = sizeof(S{n});"));
        parameters += &format!(", global S{n} *s{n}");
        arguments += &format!(", s{n}");
    }
    let kernel = format!("kernel void fill(global int *sizes{parameters}) {{ {} }}", statements.join(" "));
    format!(
        "types:\n{types}source: |\n{typedefs}  {kernel}\nbuffers:\n  sizes: int[{STRUCTS}]\n{buffers}\
         run: fill(sizes{arguments})\nexpect:\n{expect}"
    )
}

#[test]
fn sizes_and_offsets_agree_with_the_device() {
    let project = Project::on(&[Driver::pocl()]);
    for seed in 1..=3 {
        project.write(&format!("{seed}.yaml"), spec(&mut Rng::with_seed(seed)));
    }
    project.write(
        "packed-only-for-the-device.yaml",
        project.read("1.yaml").replace("packed struct", "struct").replace("[2]\n", "[3]\n"),
    );
    project.run(".").gives(&[Pass, Pass, Pass, Fail]);
}
