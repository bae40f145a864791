//! A shader's output folder.
//!
//! A folder that holds `manifest.json` holds a whole build. While files are being removed or
//! written, the manifest goes by another name, so that the next build can clear up after a kill.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::manifest::{FORMAT_VERSION, Image, Manifest};
use crate::shader::Shader;

/// The name of the manifest in a shader's output folder.
pub const MANIFEST_FILE: &str = "manifest.json";
/// The manifest of a build that is being written or removed.
const JOURNAL: &str = "manifest.pending";
/// Each file is written here, and renamed once it is whole.
const SCRATCH: &str = ".surfc-scratch";

/// Why an output folder could not be written or read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OutputError {
    /// The file system refused.
    #[error("cannot {action} `{}`: {source}", path.display())]
    Io {
        /// What was tried: `read`, `write` or `remove`.
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// The cause.
        source: io::Error,
    },
    /// The manifest is damaged, or another program's.
    #[error("`{}` is not a surfc manifest: {reason}", path.display())]
    NotAManifest {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// The manifest comes from a release with another format.
    #[error(
        "`{}` has format version {found}, but this surfc reads version {FORMAT_VERSION}; build the shader again",
        path.display()
    )]
    UnknownVersion {
        /// The file.
        path: PathBuf,
        /// Its version.
        found: u32,
    },
    /// A file's name would lead out of the folder.
    #[error("`{0}` is not the name of a shader file")]
    BadName(String),
}

impl Shader {
    /// Writes the manifest and all files into `folder`, in place of any earlier build there.
    ///
    /// Only files that the earlier manifest lists are deleted. On failure no build is left.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<(), OutputError> {
        let folder = folder.as_ref();
        self.files.keys().try_for_each(|name| check_name(name))?;
        if folder.is_dir() {
            clear(folder)?;
        } else {
            fs::create_dir_all(folder).map_err(failed("write", folder))?;
        }
        let result = self.write_files(folder);
        if result.is_err() {
            // The first error is the one worth reporting.
            let _ = Self::remove(folder);
        }
        result
    }

    fn write_files(&self, folder: &Path) -> Result<(), OutputError> {
        let manifest = folder.join(MANIFEST_FILE);
        let mut json = serde_json::to_vec_pretty(&self.manifest)
            .map_err(|error| failed("write", &manifest)(error.into()))?;
        json.push(b'\n');
        put(folder, JOURNAL, &json)?;
        self.files.iter().try_for_each(|(name, bytes)| put(folder, name, bytes))?;
        fs::rename(folder.join(JOURNAL), &manifest).map_err(failed("write", &manifest))
    }

    /// Reads back the build that [`Shader::write`] or `surfc build` left in `folder`.
    pub fn read(folder: impl AsRef<Path>) -> Result<Self, OutputError> {
        let folder = folder.as_ref();
        let path = folder.join(MANIFEST_FILE);
        let bytes = fs::read(&path).map_err(failed("read", &path))?;
        let listing: Listing = parse(&path, &bytes)?;
        if listing.format_version != FORMAT_VERSION {
            return Err(OutputError::UnknownVersion { path, found: listing.format_version });
        }
        let manifest: Manifest = parse(&path, &bytes)?;
        let mut files = BTreeMap::new();
        for name in listing.names() {
            check_name(&name)?;
            let path = folder.join(&name);
            files.insert(name, fs::read(&path).map_err(failed("read", &path))?);
        }
        Ok(Self::new(manifest, files))
    }

    /// Removes the build in `folder`, if any, and then the folder itself if nothing else is in it.
    pub(crate) fn remove(folder: impl AsRef<Path>) -> Result<(), OutputError> {
        let folder = folder.as_ref();
        clear(folder)?;
        // This fails, as it should, when the folder holds someone else's files.
        let _ = fs::remove_dir(folder);
        Ok(())
    }
}

/// The part of a manifest that every version of the format keeps.
#[derive(Deserialize)]
struct Listing {
    format_version: u32,
    programs: Vec<ListedProgram>,
    three: Option<ListedModule>,
    #[serde(default)]
    properties: Vec<ListedProperty>,
}

#[derive(Deserialize)]
struct ListedProperty {
    image: Option<ListedImage>,
}

#[derive(Deserialize)]
struct ListedImage {
    file: String,
}

#[derive(Deserialize)]
struct ListedModule {
    module: String,
    types: String,
    #[serde(default)]
    images: Vec<String>,
}

#[derive(Deserialize)]
struct ListedProgram {
    wgsl: Option<String>,
    spirv: Option<String>,
    glsl: Option<ListedStages>,
}

#[derive(Deserialize)]
struct ListedStages {
    vertex: String,
    fragment: String,
}

impl Listing {
    fn names(self) -> impl Iterator<Item = String> {
        let three = self
            .three
            .into_iter()
            .flat_map(|three| three.images.into_iter().chain([three.module, three.types]));
        let code = self.programs.into_iter().flat_map(|program| {
            let stages = program.glsl.into_iter().flat_map(|glsl| [glsl.vertex, glsl.fragment]);
            stages.chain(program.wgsl).chain(program.spirv)
        });
        code.chain(three)
            .chain(self.properties.into_iter().filter_map(|property| Some(property.image?.file)))
    }
}

fn parse<T: serde::de::DeserializeOwned>(path: &Path, bytes: &[u8]) -> Result<T, OutputError> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    serde_json::from_str(&text).map_err(|error| OutputError::NotAManifest {
        path: path.to_owned(),
        reason: error.to_string(),
    })
}

fn check_name(name: &str) -> Result<(), OutputError> {
    let is_plain = !name.contains(['/', '\\', ':']);
    let is_shader = [".wgsl", ".spv", ".vert", ".frag", "Material.js", "Material.d.ts"]
        .iter()
        .any(|ending| name.ends_with(ending));
    let is_image = name.rsplit_once('.').is_some_and(|parts| Image::ENDINGS.contains(&parts.1));
    if is_plain && (is_shader || is_image) {
        Ok(())
    } else {
        Err(OutputError::BadName(name.to_owned()))
    }
}

/// Deletes an interrupted build and a finished one.
fn clear(folder: &Path) -> Result<(), OutputError> {
    let journal = folder.join(JOURNAL);
    for name in [JOURNAL, MANIFEST_FILE] {
        let path = folder.join(name);
        let Some(bytes) = unless_missing(fs::read(&path)).map_err(failed("read", &path))? else {
            continue;
        };
        let listing: Listing = parse(&path, &bytes)?;
        fs::rename(&path, &journal).map_err(failed("remove", &path))?;
        let files = listing.names().filter(|name| check_name(name).is_ok());
        files.into_iter().try_for_each(|name| delete(&folder.join(name)))?;
        delete(&journal)?;
    }
    delete(&folder.join(SCRATCH))
}

fn put(folder: &Path, name: &str, bytes: &[u8]) -> Result<(), OutputError> {
    let (scratch, path) = (folder.join(SCRATCH), folder.join(name));
    File::create_new(&scratch)
        .and_then(|mut file| file.write_all(bytes))
        .and_then(|()| fs::rename(&scratch, &path))
        .map_err(failed("write", &path))
}

fn delete(path: &Path) -> Result<(), OutputError> {
    match unless_missing(fs::remove_file(path)) {
        // A folder of that name is someone else's, and is what stopped the file from being written.
        Err(error) if !path.is_dir() => Err(failed("remove", path)(error)),
        _ => Ok(()),
    }
}

fn unless_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        other => other.map(Some),
    }
}

fn failed(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> OutputError {
    move |source| OutputError::Io { action, path: path.to_owned(), source }
}
