//! The model cache folder, and what a model's name means.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::error::at;
use crate::hub::RemoteFile;
use crate::import::{self, Quantisation};
use crate::shape::is_cut_short;
use crate::{Entry, Hub, ModelError, Progress, catalogue, runtime};

#[derive(Debug, Clone, PartialEq)]
pub struct ModelFile {
    pub name: String,
    pub path: PathBuf,
}

pub struct Store {
    folder: PathBuf,
    hub: Hub,
}

impl Store {
    pub fn new(folder: PathBuf, hub: Hub) -> Self {
        Self { folder, hub }
    }

    /// Turns `auto`, a name or a path into a file, fetching it if need be.
    pub fn obtain(&self, wanted: &str, progress: &dyn Progress) -> Result<ModelFile, ModelError> {
        if wanted == "auto" {
            return self.auto(progress);
        }
        if let Some(entry) = catalogue().iter().find(|entry| entry.name == wanted) {
            return self.pull(entry, progress);
        }
        if let Some(imported) = self.installed().into_iter().find(|model| model.name == wanted) {
            return Ok(imported);
        }
        let path = Path::new(wanted);
        if path.is_file() {
            Ok(named_by_stem(path.to_owned()))
        } else if wanted.ends_with(".gguf") || path.is_absolute() {
            Err(ModelError::Missing(path.to_owned()))
        } else {
            Err(ModelError::Unknown(wanted.to_owned()))
        }
    }

    /// Fetches a model of the catalogue again if its file has been cut short, and says whether it did.
    pub fn renew_if_cut_short(&self, model: &ModelFile, progress: &dyn Progress) -> Result<bool, ModelError> {
        let entry = catalogue().iter().find(|entry| self.place_of(&entry.name) == *model);
        let Some(entry) = entry.filter(|_| is_cut_short(&model.path)) else { return Ok(false) };
        progress.note(&format!("{} has been cut short, so it is fetched again.", model.path.display()));
        // Another process may have removed it first.
        let _ = fs::remove_file(&model.path);
        self.pull(entry, progress).map(|_| true)
    }

    /// What `obtain` would give, if that needs no download.
    pub fn at_hand(&self, wanted: &str) -> Option<ModelFile> {
        let name = match wanted {
            "auto" => {
                let (fitting, _, index) = self.auto_choice();
                &fitting[index].name
            }
            name => name,
        };
        let by_path = || Some(PathBuf::from(wanted)).filter(|path| path.is_file()).map(named_by_stem);
        self.installed().into_iter().find(|model| model.name == name).or_else(by_path)
    }

    pub fn installed(&self) -> Vec<ModelFile> {
        let paths = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut models: Vec<_> =
            paths.filter(|path| path.extension().is_some_and(|end| end == "gguf")).map(named_by_stem).collect();
        models.sort_by(|a, b| a.name.cmp(&b.name));
        models
    }

    /// Imports a safetensors folder, or a hub repository such as `owner/model`.
    pub fn import(
        &self,
        source: &str,
        name: Option<&str>,
        quantisation: Quantisation,
        progress: &dyn Progress,
    ) -> Result<ModelFile, ModelError> {
        let folder = fs::canonicalize(source).ok().filter(|path| path.is_dir());
        let is_repo = source.split('/').count() == 2 && source.split('/').all(is_plain_name);
        if folder.is_none() && !is_repo {
            return Err(ModelError::Import(format!("'{source}' is neither a folder nor a hub name like owner/model")));
        }
        let last_part = folder.as_deref().unwrap_or(Path::new(source)).file_name().unwrap_or_default();
        let name = name.map_or_else(|| last_part.to_string_lossy().to_lowercase().replace(' ', "-"), str::to_owned);
        if !is_plain_name(&name) || name == "auto" {
            return Err(ModelError::BadName(name));
        }
        if self.place_of(&name).path.exists() {
            return Err(ModelError::Exists(name));
        }
        self.install(&name, |work, output| match &folder {
            Some(folder) => import::convert(folder, work, output, quantisation, progress),
            None => self.import_repo(source, work, output, quantisation, progress),
        })
    }

    /// The folder that has these files of a hub repository, which are fetched if need be.
    pub fn files_of(&self, repo: &str, names: &[&str], progress: &dyn Progress) -> Result<PathBuf, ModelError> {
        let folder = self.folder.join(repo.replace('/', "--"));
        let missing = || names.iter().filter(|name| !folder.join(name).exists());
        if missing().next().is_some() {
            fs::create_dir_all(&folder).map_err(at(&folder))?;
            let _lock = lock(&folder.join("lock"))?;
            let files = missing().map(|name| self.hub.describe(repo, name)).collect::<Result<Vec<_>, _>>()?;
            announce(repo, &files, progress);
            files.iter().try_for_each(|file| self.hub.download(file, &folder.join(&file.name), progress))?;
        }
        Ok(folder)
    }

    /// The models that fit this machine, the file that remembers one, and the first to try.
    fn auto_choice(&self) -> (Vec<&'static Entry>, PathBuf, usize) {
        let gpu_bytes = runtime::gpu().map_or(0, |gpu| gpu.total_bytes);
        let fitting: Vec<_> = catalogue().iter().filter(|entry| entry.suits_auto(gpu_bytes)).collect();
        // Keyed by the best fit, so that a new GPU or build is considered afresh.
        let memo = self.folder.join(format!("auto-for-{}.txt", fitting[0].name));
        let remembered = fs::read_to_string(&memo).unwrap_or_default();
        let first = fitting.iter().position(|entry| entry.name == remembered.trim()).unwrap_or(0);
        let is_here = |entry: &&Entry| self.place_of(&entry.name).path.exists();
        let index = fitting[..first].iter().position(is_here).unwrap_or(first);
        (fitting, memo, index)
    }

    fn auto(&self, progress: &dyn Progress) -> Result<ModelFile, ModelError> {
        let (fitting, memo, first) = self.auto_choice();
        let mut index = first;
        loop {
            match (self.pull(fitting[index], progress), fitting.get(index + 1)) {
                (Err(ModelError::Denied { status: status @ (403 | 404), .. }), Some(next)) => {
                    let denied = &fitting[index].name;
                    progress.note(&format!("The hub denies {denied} (HTTP {status}); taking {} instead.", next.name));
                    index += 1;
                }
                (Ok(model), _) if index > first => {
                    fs::write(&memo, &model.name).map_err(at(&memo))?;
                    return Ok(model);
                }
                (outcome, _) => return outcome,
            }
        }
    }

    fn pull(&self, entry: &Entry, progress: &dyn Progress) -> Result<ModelFile, ModelError> {
        self.install(&entry.name, |work, output| match &entry.file {
            Some(file) => {
                let remote = self.hub.describe(&entry.repo, file)?;
                announce(&entry.repo, std::slice::from_ref(&remote), progress);
                self.hub.download(&remote, output, progress)
            }
            None => self.import_repo(&entry.repo, work, output, Quantisation::default(), progress),
        })
    }

    /// Lets `make` fill a work folder, which outlives a failure so that the next try resumes.
    fn install(
        &self,
        name: &str,
        make: impl FnOnce(&Path, &Path) -> Result<(), ModelError>,
    ) -> Result<ModelFile, ModelError> {
        let model = self.place_of(name);
        if model.path.exists() {
            return Ok(model);
        }
        let work = self.folder.join("partial").join(name);
        fs::create_dir_all(&work).map_err(at(&work))?;
        let _lock = lock(&work.with_added_extension("lock"))?;
        // Another process may have finished it while this one waited.
        if !model.path.exists() {
            let output = work.join("model.gguf");
            make(&work, &output)?;
            fs::rename(&output, &model.path).map_err(at(&model.path))?;
            fs::remove_dir_all(&work).map_err(at(&work))?;
        }
        Ok(model)
    }

    fn import_repo(
        &self,
        repo: &str,
        work: &Path,
        output: &Path,
        quantisation: Quantisation,
        progress: &dyn Progress,
    ) -> Result<(), ModelError> {
        let folder = work.join(repo.replace('/', "--"));
        fs::create_dir_all(&folder).map_err(at(&folder))?;
        let fetch = |remote: &RemoteFile| match folder.join(&remote.name) {
            path if path.exists() => Ok(()),
            path => self.hub.download(remote, &path, progress),
        };
        for name in import::REQUIRED_FILES {
            fetch(&self.hub.describe(repo, name)?)?;
        }
        for name in import::OPTIONAL_FILES {
            match self.hub.describe(repo, name) {
                Err(ModelError::Denied { .. }) => {}
                remote => fetch(&remote?)?,
            }
        }
        // Before the large files, so that an unsupported model costs no download.
        let shards = import::check_and_list_weights(&folder)?;
        let shards = shards.iter().map(|name| self.hub.describe(repo, name)).collect::<Result<Vec<_>, _>>()?;
        announce(repo, &shards, progress);
        shards.iter().try_for_each(fetch)?;
        import::convert(&folder, work, output, quantisation, progress)
    }

    fn place_of(&self, name: &str) -> ModelFile {
        ModelFile { name: name.to_owned(), path: self.folder.join(format!("{name}.gguf")) }
    }
}

fn lock(path: &Path) -> Result<File, ModelError> {
    let file = File::create(path).map_err(at(path))?;
    file.lock().map(|()| file).map_err(at(path))
}

fn announce(repo: &str, files: &[RemoteFile], progress: &dyn Progress) {
    let size = match files.iter().map(|file| file.bytes).sum::<Option<u64>>() {
        Some(bytes) => format!("{:.2} GB", bytes as f64 / 1e9),
        None => "unknown size".to_owned(),
    };
    progress.note(&format!("Fetching {repo}: a download of {size}."));
}

fn named_by_stem(path: PathBuf) -> ModelFile {
    ModelFile { name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), path }
}

/// Safe as one part of a path or URL.
pub(crate) fn is_plain_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
}
