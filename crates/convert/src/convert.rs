//! From a manifest to finished resources, converting only what has changed.

use crate::cache::{Made, Record, Records};
use crate::files::Files;
use crate::import::{Import, Part, swatch};
use crate::palette::{self, Choice, Member, Plan, Scheme, Usage};
use crate::{Error, Result, picture::Picture};
use crate::{job::Job, listing::Listing, store::Store};
use mode13_formats::pack::MAX_ASSET_BYTES;
use mode13_formats::{asset::Asset, asset::Bitmap, manifest::Kind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{collections::BTreeMap, num::NonZero, sync::Mutex, thread};

/// How many pixels of art may wait in memory for their palette. Any more art is read twice.
const MAX_WAITING_PIXELS: usize = 1 << 21;

pub struct Converted<'a> {
    pub jobs: Vec<Done<'a>>,
    pub plan: Plan,
}

pub struct Done<'a> {
    pub job: Job<'a>,
    pub record: Record,
    /// Its place in the plan's schemes, if it is art.
    pub scheme: Option<usize>,
    /// Whether it was converted, and not taken from the cache.
    pub is_new: bool,
}

/// A job whose colours are known. It is finished already if its record has parts.
struct Surveyed<'a> {
    job: Job<'a>,
    remap: Option<bool>,
    record: Record,
    is_new: bool,
    import: Option<Import>,
}

/// `files` gets those that no record holds. The error has a line for each file that failed.
pub fn convert<'a>(
    listing: &'a Listing,
    cache: &Records,
    store: &Store,
    files: &mut Files,
) -> Result<Converted<'a>> {
    let is_palette = |job: &Result<Job>| {
        job.as_ref()
            .is_ok_and(|it| it.entry().kind == Kind::Palette)
    };
    let (palettes, jobs): (Vec<_>, Vec<_>) = listing.jobs().into_iter().partition(is_palette);
    let palettes = palettes.into_iter().flatten().map(|job| {
        let colors = swatch::read(files, &job.path).map_err(|error| job.error(error))?;
        Ok((job.entries[0], colors))
    });
    let palettes = all_of(palettes.collect());
    let waiting = AtomicUsize::new(0);
    let surveyed = all_of(in_parallel(jobs, |job| {
        survey(job?, cache, store, &waiting)
    }));
    let (palettes, surveyed): (BTreeMap<_, _>, _) = match (palettes, surveyed) {
        (Ok(palettes), Ok(surveyed)) => (palettes.into_iter().collect(), surveyed),
        (first, second) => {
            let errors: Vec<_> = [first.err(), second.err()].into_iter().flatten().collect();
            return Err(Error::all(&errors));
        }
    };

    let is_art = |it: &Surveyed| it.job.entry().kind.is_art();
    let art: Vec<_> = surveyed.iter().filter(|it| is_art(it)).collect();
    let members = art.iter().map(|it| Member {
        usage: &it.record.usage,
        palette: it.job.entry().palette,
        is_pinned: it.remap == Some(false),
    });
    let members: Vec<_> = members.collect();
    let plan = palette::plan(&members, &palettes);

    let mut chosen = plan.chosen.iter().copied();
    let with_scheme = |it| (is_art(&it).then(|| chosen.next()).flatten(), it);
    let surveyed = surveyed.into_iter().map(with_scheme).collect();
    let jobs = in_parallel(surveyed, |(choice, art)| finish(art, choice, &plan, store));
    Ok(Converted {
        jobs: all_of(jobs)?,
        plan,
    })
}

fn survey<'a>(
    job: Job<'a>,
    cache: &Records,
    store: &Store,
    waiting: &AtomicUsize,
) -> Result<Surveyed<'a>> {
    let (remap, cached) = (job.remap()?, cache.get(&job.key()));
    let (mut record, mut held) = (cached.cloned().unwrap_or_default(), None);
    if cached.is_none() {
        let mut files = Files::default();
        let import = job.import(&mut files)?;
        let usage = Usage::of(&import.pictures, remap == Some(true));
        record.usage = usage.with_background(job.is_backdrop()).condensed();
        (record.stamps, record.is_dithered) = (files.stamps, import.is_dithered);
        let pixels = import.pictures.iter().map(Picture::pixel_count).sum();
        if !job.entry().kind.is_art() {
            record.parts = stored(import, Vec::new(), &job, store)?;
        } else if waiting.fetch_add(pixels, Ordering::Relaxed) + pixels <= MAX_WAITING_PIXELS {
            held = Some(import);
        }
    }
    Ok(Surveyed {
        job,
        remap,
        record,
        is_new: cached.is_none(),
        import: held,
    })
}

fn finish<'a>(
    surveyed: Surveyed<'a>,
    choice: Option<Choice>,
    plan: &Plan,
    store: &Store,
) -> Result<Done<'a>> {
    let Surveyed {
        job,
        remap,
        mut record,
        mut is_new,
        import,
    } = surveyed;
    if let Some(Choice { scheme, is_moved }) = choice {
        let scheme = &plan.schemes[scheme];
        let moves = record.usage.moves(is_moved, scheme);
        let coloring = coloring(&record, &moves, scheme);
        is_new |= coloring != record.coloring;
        if is_new {
            let import = import.map_or_else(|| job.import(&mut Files::default()), Ok)?;
            let bitmaps = match import.is_dithered {
                true => palette::dither(&import.pictures, scheme),
                false => palette::paint(&import.pictures, remap == Some(true), &moves, scheme),
            };
            (record.parts, record.coloring) = (stored(import, bitmaps, &job, store)?, coloring);
        }
    }
    Ok(Done {
        job,
        record,
        scheme: choice.map(|choice| choice.scheme),
        is_new,
    })
}

/// What art depends on of its palette: the index of each colour, or the whole if that is shorter.
fn coloring(
    Record {
        usage, is_dithered, ..
    }: &Record,
    moves: &[u8; 256],
    scheme: &Scheme,
) -> Vec<u8> {
    let kept = usage.kept.iter().map(|&(at, _)| moves[usize::from(at)]);
    if usage.colors.len() > 256 || *is_dithered {
        return kept.chain(scheme.colors.into_iter().flatten()).collect();
    }
    let indices = usage
        .colors
        .iter()
        .map(|&(color, _)| scheme.index_of(color));
    kept.chain(indices).collect()
}

fn stored(import: Import, bitmaps: Vec<Bitmap>, job: &Job, store: &Store) -> Result<Vec<Made>> {
    drop(import.pictures);
    let put = |asset: &Asset| match store.put(asset)? {
        kept if kept.coding.len <= MAX_ASSET_BYTES => Ok(kept),
        _ => Err(job.error("it comes to more than the limit of 64 MB")),
    };
    let made = |part: Part| {
        let needs = part.needs.iter().map(|asset| match asset {
            Asset::Sprite(_) => Ok((Kind::Sprite, put(asset)?)),
            _ => Ok((Kind::Map, put(asset)?)),
        });
        Ok(Made {
            needs: needs.collect::<Result<_>>()?,
            kept: put(&part.asset)?,
            suffix: part.suffix,
        })
    };
    (import.finish)(bitmaps)?.into_iter().map(made).collect()
}

/// Every value, or else every error.
fn all_of<T>(results: Vec<Result<T>>) -> Result<Vec<T>> {
    let errors = results.iter().filter_map(|it| it.as_ref().err());
    match errors.cloned().collect::<Vec<_>>() {
        errors if errors.is_empty() => results.into_iter().collect(),
        errors => Err(Error::all(&errors)),
    }
}

/// The result of `work` on each item, in their order.
fn in_parallel<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    const POISONED: &str = "nothing panics with the lock held";
    let threads = thread::available_parallelism().map_or(1, NonZero::get);
    let queue = Mutex::new(items.into_iter().enumerate());
    let results = Mutex::new(BTreeMap::new());
    let next = || queue.lock().expect(POISONED).next();
    thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| {
                while let Some((at, item)) = next() {
                    let result = work(item);
                    results.lock().expect(POISONED).insert(at, result);
                }
            });
        }
    });
    results
        .into_inner()
        .expect(POISONED)
        .into_values()
        .collect()
}
