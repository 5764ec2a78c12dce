//! References in Python. `caller.py` is the other side.

use std::env;
use std::path::Path;
use std::process::Command;

use clt_value::{Scalar, Type};
use serde_json::{Value, json};

use crate::exchange::{Exchange, REPORT_BYTES};
use crate::{Argument, Call, Fault, FaultKind, process};

/// With `PYTHON`, or else with the first `python3` on the PATH that has NumPy.
pub(crate) fn run(call: &Call, arguments: &[Argument]) -> Result<Exchange, Fault> {
    if let Some(python) = env::var_os("PYTHON").filter(|name| !name.is_empty()) {
        return run_with(python.as_ref(), call, arguments);
    }
    let path = env::var_os("PATH").unwrap_or_default();
    let later = env::split_paths(&path).map(|folder| folder.join("python3")).filter(|it| it.is_file()).skip(1);
    let is_unfit = |end: &Result<Exchange, Fault>| end.as_ref().is_err_and(|fault| fault.kind == FaultKind::Host);
    match run_with("python3".as_ref(), call, arguments) {
        first if is_unfit(&first) => {
            later.map(|it| run_with(&it, call, arguments)).find(|it| !is_unfit(it)).unwrap_or(first)
        }
        first => first,
    }
}

fn run_with(python: &Path, call: &Call, arguments: &[Argument]) -> Result<Exchange, Fault> {
    let exchange = Exchange::new(arguments)?;
    let described: Vec<_> =
        arguments.iter().zip(exchange.offsets()).map(|(it, &offset)| describe(it, offset)).collect();
    exchange.describe(json!({"arguments": described, "report_bytes": REPORT_BYTES}).to_string().as_bytes())?;

    let mut command = Command::new(python);
    command.args(["-B", "-u", "-c", include_str!("caller.py")]).arg(call.file).arg(call.function);
    // The order of a set must not change the expected data from run to run.
    command.env("PYTHONHASHSEED", "0").stdin(exchange.share()?);
    let function = call.function;
    let how_to_get = "install Python 3 with NumPy, or set the variable PYTHON to one";
    let ended = process::run(command, call.limit, &format!("`{function}`"), how_to_get)?;

    let report = exchange.report()?;
    let (outcome, detail) = report.split_once(' ').unwrap_or((&report, ""));
    let fault = match outcome {
        "done" => return Ok(exchange),
        "" => Fault::new(FaultKind::Host, format!("`{}` did not start ({})", python.display(), ended.status))
            .remedy(how_to_get),
        "numpy" => Fault::new(FaultKind::Host, format!("`{}` cannot import NumPy: {detail}", python.display())).remedy(
            format!(
                "run `{} -m pip install numpy`, or set the variable PYTHON to a Python that has it",
                python.display()
            ),
        ),
        "syntax" => Fault::new(FaultKind::Compile, detail),
        "function" => call.missing_function(),
        "arguments" => Fault::new(FaultKind::Arguments, format!("the arguments do not suit `{function}`: {detail}")),
        "exception" => Fault::new(FaultKind::Exception, detail),
        "returned" => Fault::new(FaultKind::NoResult, format!("`{function}` returned a value ({detail})"))
            .remedy("pass a `host` array and write into it, as in `want[:] = ...`"),
        _ => ended.too_early(function),
    };
    Err(fault.output(&ended.output))
}

fn describe(argument: &Argument, offset: usize) -> Value {
    let memory = |passing: &str, element: &Type, dimensions: &[usize]| {
        let shape = shape(dimensions, element, element.lanes().next_power_of_two());
        json!({"kind": passing, "offset": offset, "dtype": dtype(element), "shape": shape, "padded": element.lanes() == 3})
    };
    match argument {
        Argument::Writable(array) => memory("writable", &array.element, &array.dimensions),
        Argument::Copied(array) => memory("copied", &array.element, &array.dimensions),
        Argument::Value(ty, _) => memory("value", ty, &[]),
        // JSON has neither wide integers nor NaN.
        Argument::Integer(value) => json!({"kind": "integer", "value": value.to_string()}),
        Argument::Real(value) => json!({"kind": "real", "value": value.to_string()}),
        Argument::Truth(value) => json!({"kind": "plain", "value": value}),
        Argument::Text(value) => json!({"kind": "plain", "value": value}),
    }
}

fn shape(dimensions: &[usize], element: &Type, lanes: usize) -> Vec<usize> {
    dimensions.iter().copied().chain(matches!(element, Type::Vector(..)).then_some(lanes)).collect()
}

/// Of a struct, or else of one lane.
fn dtype(ty: &Type) -> Value {
    match ty {
        Type::Scalar(scalar) | Type::Vector(scalar, _) => json!(scalar_code(*scalar)),
        Type::Struct(layout) => {
            let fields = layout.fields.iter().map(|field| {
                // A field cannot have gaps, so an array of 3-vectors in a struct shows its padding.
                let lanes = field.element.lanes();
                let lanes = if field.dimensions.is_empty() { lanes } else { lanes.next_power_of_two() };
                json!([
                    field.name,
                    dtype(&field.element),
                    shape(&field.dimensions, &field.element, lanes),
                    field.offset
                ])
            });
            json!({"fields": fields.collect::<Vec<_>>(), "size": layout.size})
        }
    }
}

fn scalar_code(scalar: Scalar) -> String {
    let letter = match scalar {
        _ if scalar.is_real() => 'f',
        _ if scalar.is_signed_integer() => 'i',
        _ => 'u',
    };
    format!("{letter}{}", scalar.size())
}
