// The names that the framework has, or derives from a workspace's. In a pattern, `*` stands for the name that it is
// derived from, and `#` for the module's. Either is capitalised after a letter: `set*On#` gives `setPriceOnPlant`.

const words = (text: string): readonly string[] => text.trim().split(/\s+/);

/** What a derived name holds or returns. `other` is anything that has no model in it. */
export type Yield = "full" | "light" | "form" | "insight" | "lights" | "document" | "documents" | "bundle" | "other";
export type Patterns = Readonly<Partial<Record<Yield, readonly string[]>>>;

export const FETCH_OF_MODEL: Patterns = {
  full: words("* create* update* remove* merge*"),
  light: ["light*"],
  bundle: words("view* edit*"),
  other: words("get*View get*Edit add*Files"),
};
export const FETCH_OF_SLICE: Patterns = {
  lights: ["#List*"],
  insight: ["#Insight*"],
  bundle: ["init#*"],
  other: words("get#Init* subscribe#Live*"),
};
/** The keys of what `fetch.init…`, `fetch.view…` and `fetch.edit…` give. */
export const BUNDLE_OF_MODEL: Patterns = { full: ["*"], other: words("*View *Edit") };
export const BUNDLE_OF_SLICE: Patterns = { lights: ["#List*"], insight: ["#Insight*"], other: ["#Init*"] };
export const SLICE_NAME: Patterns = { lights: ["#*"] };

export const STATE_OF_MODEL: Patterns = {
  full: ["*"],
  form: ["*Form"],
  other: words("*Loading *FormLoading *FormUploading *Submit *ViewAt *Modal *Operation *FormDraft"),
};
export const STATE_OF_SLICE: Patterns = {
  form: ["default#*"],
  lights: words("#List* #InitList* #Selection*"),
  insight: ["#Insight*"],
  other: words(
    "#ListLoading* #InitAt* #StaleAt* lastPageOf#* pageOf#* limitOf#* hasMoreOf#* isCumulativeOf#* queryArgsOf#* sortOf#*",
  ),
};
export const ACTIONS_OF_MODEL: Patterns = {
  other:
    words(`create* update* remove* view* edit* merge* set* new* reset* submit* invalidate* create*InForm update*InForm
    modify*InForm check*Submitable writeOn* load*FormDraft restore*FormDraft discard*FormDraft`),
};
export const ACTIONS_OF_SLICE: Patterns = {
  other: words(
    "init#* refresh#* select#* setPageOf#* addPageOf#* loadMoreOf#* setLimitOf#* setQueryArgsOf#* setSortOf#* watchLive#*",
  ),
};
export const ACTIONS_OF_FIELD: Patterns = { other: words("set*On# add*On# sub*On# addOrSub*On# upload*On# _postSet*") };

export const METHODS_OF_MODEL: Patterns = {
  document: words("get* load* create* update* remove*"),
  documents: words("load*Many searchDocs*"),
  other: words("search* searchCount* *Loader *Cache *Search"),
};
export const METHODS_OF_FILTER: Patterns = {
  document: words("find* pick*"),
  documents: ["list*"],
  insight: ["insight*"],
  other: words("listIds* findId* pickId* exists* count* query* remove* removeOne* purge* update* updateOne*"),
};

/** The framework's own endpoints, which every `fetch` has. */
export const FRAMEWORK_ENDPOINTS = words("ping pingBody pingParam pingQuery wsPing pubsubPing runAgentTurn");
/** The framework's own signals and its one scalar. Its label keys start with these. */
export const FRAMEWORK_MODULES = words("base agent agentTurn");
/** The arguments that the list of every slice has. */
export const PAGING_ARGUMENTS = words("skip limit sort");
export const BUILT_IN_FILTERS = ["any"];
export const BUILT_IN_SORTS = words("latest oldest relevance");

const OF_ANY_OBJECT = "constructor toString valueOf toJSON hasOwnProperty then catch finally";

/** Members that are there without being declared. */
export const BUILT_IN_MEMBERS = {
  model: words(`${OF_ANY_OBJECT} set save`),
  document: words(`${OF_ANY_OBJECT} set save refresh get toObject isModified isNew markModified _id`),
  service:
    words(`${OF_ANY_OBJECT} logger onInit onDestroy transaction afterCommit listenPre listenPost _preCreate _postCreate
    _preUpdate _postUpdate _preRemove _postRemove _libsOnInit _libsOnDestroy clone`),
  store: words(`${OF_ANY_OBJECT} get set pick slice`),
  fetch: words(`${OF_ANY_OBJECT} slice client instance clone setJwt serializedSignal origin call bind apply preconnect
    listenWsPing subscribePubsubPing logger http ws handler jwt sortKeyMap sortValueMap filterQueryMap
    ownSerializedSignal setTimeout setErrorConstructor applySignal connect connectOnUse configureWs disconnect name length _FetchType
    _SliceMetaObj`),
  /** The keys of the framework's own store. */
  state:
    words(`csrLoaded path pathname params searchParams theme innerWidth innerHeight responsive uiOperation messages tryJwt
    tryAccount tryGuards tryRoles trySignalType keyboardHeight pageState devMode deviceToken currentPath`),
  action: words("set setDevMode setWindowSize showMessage hideMessage"),
} as const;
