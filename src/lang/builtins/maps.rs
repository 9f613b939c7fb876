//! Homomorphisms, isomorphisms and automorphisms.

use itertools::Itertools;
use num_traits::One;

use super::actions;
use crate::group::Homomorphism;
use crate::lang::coset::Coset;
use crate::lang::element::Element;
use crate::lang::function::{Builtin, Call};
use crate::lang::map::Map;
use crate::lang::subgroup::Subgroup;
use crate::lang::value::{Data, Value};
use crate::{Error, ErrorKind, Perm, Result, limits};

pub const TABLE: &[Builtin] = &[
    Builtin {
        signature: "homomorphism(G, images)",
        summary: "The map that takes the generators of G to a list of images, or that a \
                  function gives. It is checked, and then called like a function.",
        example: "h = homomorphism(sym(4), list((1,2), (2,3))); h((1,2,3))",
        gives: "(1,2,3)",
        run: homomorphism,
    },
    Builtin {
        signature: "is_homomorphism(G, images)",
        summary: "Whether there is such a map.",
        example: "is_homomorphism(sym(3), g -> g^2)",
        gives: "false",
        run: |c| Ok(attempt(c)?.is_ok().into()),
    },
    Builtin {
        signature: "natural_map(G, N)",
        summary: "The map from G onto the quotient G / N.",
        example: "natural_map(sym(4), alt(4))((1,2,3,4))",
        gives: "(1,2)",
        run: natural_map,
    },
    Builtin {
        signature: "image(h, x?)",
        summary: "The group of all images of a map, or the image of an element or a subgroup.",
        example: "order(image(natural_map(sym(4), alt(4))))",
        gives: "2",
        run: image,
    },
    Builtin {
        signature: "preimage(h, x)",
        summary: "All that a map takes to an element, which is a coset of the kernel; or into a \
                  group.",
        example: "len(preimage(natural_map(sym(4), alt(4)), (1,2)))",
        gives: "12",
        run: preimage,
    },
    Builtin {
        signature: "kernel(h, on?)",
        summary: "The elements that a map takes to the identity. kernel(G, on) is that of an \
                  action.",
        example: "order(kernel(pocket, blocks(pocket)))",
        gives: "729",
        run: kernel,
    },
    Builtin {
        signature: "is_isomorphic(G, H)",
        summary: "Whether G and H are the same group but for the names of their elements.",
        example: "is_isomorphic(dihedral(4), quaternion(8))",
        gives: "false",
        run: |c| Ok(c.group(0)?.is_isomorphic(c.group(1)?, c.control)?.into()),
    },
    Builtin {
        signature: "isomorphism(G, H)",
        summary: "A map that shows it.",
        example: "isomorphism(psl(2, 5), alt(5))",
        gives: "an isomorphism between groups of order 60",
        run: isomorphism,
    },
    Builtin {
        signature: "automorphism_group(G)",
        summary: "The isomorphisms of G onto itself, as permutations of elements(G).",
        example: "describe(automorphism_group(quaternion(8)))",
        gives: "S4",
        run: automorphism_group,
    },
    Builtin {
        signature: "automorphisms(G)",
        summary: "The list of them as maps.",
        example: "len(automorphisms(cyclic(8)))",
        gives: "4",
        run: automorphisms,
    },
];

/// Why something is no homomorphism.
pub enum Fault {
    /// These images of the generators break a relation.
    Images(Vec<Perm>),
    /// Two elements, what a function gives for each, and what it gives for their product.
    Product(Box<[Perm; 5]>),
}

type Attempt = std::result::Result<(Homomorphism, Vec<Element>), Fault>;

/// The map from the first argument that the second gives, with its images of the generators.
pub fn attempt(call: &mut Call) -> Result<Attempt> {
    let source = call.subgroup(0)?.clone();
    if call.value(1).is_callable() {
        return try_function(call, 1, &source, &call.function(1)?);
    }
    let images = call.elements(1)?.into_iter().map(|(_, image)| image).collect_vec();
    let perms = images.iter().map(|image| image.perm.clone()).collect_vec();
    match Homomorphism::new(&source.group, perms.clone(), call.control) {
        Err(error)
            if error.kind() == ErrorKind::Syntax && perms.len() == source.generators.len() =>
        {
            Ok(Err(Fault::Images(perms)))
        }
        Err(error) if error.kind() == ErrorKind::Syntax => Err(call
            .blame(1, error)
            .help("generators(G) lists them; a list is list(a, b), and [a, b] is a commutator")),
        map => Ok(Ok((map?, images))),
    }
}

/// A function is a homomorphism if f(x g) = f(x) f(g) for each element x and generator g.
fn try_function(
    call: &mut Call,
    place: usize,
    source: &Subgroup,
    function: &Value,
) -> Result<Attempt> {
    let (control, span) = (call.control, call.span(place));
    if source.group.order(control)? > limits::LISTED.into() {
        return Err(limits::exceeded(limits::LISTED, "elements on which a function is checked")
            .help("map(f, generators(G)) is a list of images, which needs no such check"));
    }
    let mut image = |perm: &Perm| {
        let value = call.run.apply(
            function,
            vec![(source.element(perm.clone()).into(), span.clone())],
            &span,
        )?;
        match value.data {
            Data::Element(element) => Ok(element),
            // A sign stands for an element of sym(2).
            Data::Integer(sign) if sign.magnitude().is_one() => Ok(Element::plain(
                Perm::from_cycle(if sign.is_one() { &[] } else { &[0, 1] }),
                None,
            )),
            _ => Err(call.blame(
                place,
                Error::syntax(format!("an image must be a permutation, not {}", value.described())),
            )),
        }
    };
    let images: Vec<Element> = source.group.generators().iter().map(&mut image).try_collect()?;
    let one = Perm::identity();
    let steps =
        source.group.generators().iter().zip(images.iter().map(|image| &image.perm)).collect_vec();
    let of_one = image(&one)?.perm;
    if !of_one.is_identity() {
        return Ok(Err(Fault::Product(Box::new([
            one.clone(),
            one,
            of_one.clone(),
            of_one.clone(),
            of_one,
        ]))));
    }
    for x in source.group.iter(control)? {
        let of_x = image(&x)?.perm;
        for &(g, of_g) in &steps {
            let of_product = image(&(&x * g))?.perm;
            if of_product != &of_x * of_g {
                return Ok(Err(Fault::Product(Box::new([
                    x,
                    g.clone(),
                    of_x,
                    of_g.clone(),
                    of_product,
                ]))));
            }
        }
    }
    let perms = images.iter().map(|image| image.perm.clone()).collect();
    Ok(Ok((Homomorphism::trusted(&source.group, 0, perms), images)))
}

fn required(
    call: &Call,
    source: &Subgroup,
    attempt: Attempt,
) -> Result<(Homomorphism, Vec<Element>)> {
    match attempt {
        Ok(found) => Ok(found),
        Err(Fault::Images(images)) => {
            Homomorphism::new(&source.group, images, call.control).map(|map| (map, Vec::new()))
        }
        Err(Fault::Product(perms)) => {
            let [x, y, of_x, of_y, of_product] = *perms;
            Err(Error::syntax(format!(
                "this is no homomorphism: for x = {x} and y = {y}, f(x y) is {of_product} but f(x) f(y) is {}",
                of_x * of_y
            )))
        }
    }
}

/// The homomorphism that `function`, the argument at `place` or part of it, is on `source`.
pub fn from_function(
    call: &mut Call,
    place: usize,
    source: &Subgroup,
    function: &Value,
) -> Result<Homomorphism> {
    if !function.is_callable() {
        return Err(call.wrong(place, "a map or a function"));
    }
    let attempt = try_function(call, place, source, function)?;
    Ok(required(call, source, attempt).map_err(|error| call.blame(place, error))?.0)
}

fn homomorphism(call: &mut Call) -> Result<Value> {
    let (attempt, source) = (attempt(call)?, call.subgroup(0)?);
    let (map, images) = required(call, source, attempt)?;
    let image =
        Subgroup::new(map.image().clone(), images.iter().find_map(|image| image.home.clone()));
    Ok(Map { map, source: source.clone(), image }.into())
}

fn natural_map(call: &mut Call) -> Result<Value> {
    let (source, image) = (
        call.subgroup(0)?.clone(),
        Subgroup::quotient(call.subgroup(0)?, call.subgroup(1)?, call.control)?,
    );
    Ok(Map { map: Homomorphism::onto(&source.group, image.group.clone()), source, image }.into())
}

fn image(call: &mut Call) -> Result<Value> {
    match call.count() {
        1 => Ok(call.map(0)?.image.clone().into()),
        _ => call.map(0)?.apply(call.value(1), call.control),
    }
}

fn preimage(call: &mut Call) -> Result<Value> {
    let (map, control) = (call.map(0)?, call.control);
    if let Data::Group(group) = &call.value(1).data {
        return Ok(map.source.beside(map.map.preimage(&group.group, control)?).into());
    }
    let Some(perm) = map.map.lift(&call.element(1)?.perm, control)? else {
        return Value::set(Vec::new(), control);
    };
    Ok(Coset { group: map.kernel(control)?, element: map.source.element(perm), is_left: false }
        .into())
}

fn kernel(call: &mut Call) -> Result<Value> {
    let map = if call.count() == 1 { call.map(0)?.clone() } else { actions::action_map(call)? };
    Ok(map.kernel(call.control)?.into())
}

fn isomorphism(call: &mut Call) -> Result<Value> {
    let (source, target) = (call.subgroup(0)?, call.subgroup(1)?);
    let map = source.group.isomorphism(&target.group, call.control)?.ok_or_else(|| {
        Error::new(ErrorKind::NotAMember, "the groups are not isomorphic")
            .help("explain(is_isomorphic(G, H)) shows why")
    })?;
    Ok(Map::new(map, source, target).into())
}

fn automorphism_group(call: &mut Call) -> Result<Value> {
    let group = call.subgroup(0)?;
    let mut automorphisms = Subgroup::new(group.group.automorphism_group(call.control)?, None);
    automorphisms.labels = Some(Value::list(
        group.group.elements(call.control)?.into_iter().map(|g| group.element(g)),
    )?);
    Ok(automorphisms.into())
}

fn automorphisms(call: &mut Call) -> Result<Value> {
    let group = call.subgroup(0)?;
    Value::list(
        group.group.automorphisms(call.control)?.into_iter().map(|map| Map::new(map, group, group)),
    )
}
