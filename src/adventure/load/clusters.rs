//! STAG's structure in a DOT graph: which nodes are locations, and which are their contents.

use std::collections::{HashMap, HashSet};

use super::DiagnosticCollector;
use super::dot::{Block, Declaration, Graph, Name};
use crate::adventure::world::ThingKind;

/// A location or a thing, as the DOT file declares it.
pub struct RawEntity<'g> {
    pub name: &'g Name,
    pub description: Option<&'g str>,
    node_id: usize,
}

pub struct Cluster<'g> {
    pub location: RawEntity<'g>,
    pub contents: Vec<(ThingKind, RawEntity<'g>)>,
}

/// Returns the clusters of `graph` in file order, and reports the nodes that belong to none.
pub fn collect_clusters<'g>(
    graph: &'g Graph,
    diagnostics: &mut DiagnosticCollector,
) -> Vec<Cluster<'g>> {
    let list_subgraphs = || graph.root.list_subgraphs();
    // The course's own parser uses the first subgraph, whatever its name.
    let named_block =
        list_subgraphs().find(|block| block.name.text.eq_ignore_ascii_case("locations"));
    let locations_id =
        named_block.or_else(|| list_subgraphs().next()).map(|block| block.subgraph_id);
    let mut collector = ClusterCollector {
        clusters: Vec::new(),
        cluster_indices: HashMap::new(),
        members: HashMap::new(),
        known_nodes: HashSet::new(),
        diagnostics,
    };
    for locations in list_subgraphs().filter(|block| Some(block.subgraph_id) == locations_id) {
        locations.list_subgraphs().for_each(|block| collector.add_cluster(block));
    }
    if !collector.clusters.is_empty() {
        collector.report_unused_nodes(graph);
    }
    let mut clusters = collector.clusters;
    resolve_descriptions(graph, &mut clusters);
    clusters
}

struct ClusterCollector<'g, 'f, 's> {
    clusters: Vec<Cluster<'g>>,
    /// By subgraph id.
    cluster_indices: HashMap<usize, usize>,
    /// For a group's subgraph id and a node id, whether a statement there has set a description.
    members: HashMap<(usize, usize), bool>,
    /// The ids of the nodes that are entities, or are already reported.
    known_nodes: HashSet<usize>,
    diagnostics: &'f mut DiagnosticCollector<'s>,
}

impl<'g> ClusterCollector<'g, '_, '_> {
    fn add_cluster(&mut self, block: &'g Block) {
        let existing = self.cluster_indices.get(&block.subgraph_id).copied();
        let index = match (existing, block.declarations.first()) {
            (None, None) => {
                return self.diagnostics.report_error(
                    &block.name.span,
                    "this location has no node that gives its name",
                );
            }
            (Some(index), None) => index,
            (Some(index), Some(first))
                if first.node_id == self.clusters[index].location.node_id =>
            {
                index
            }
            (_, Some(first)) => {
                if existing.is_some() {
                    let name = &block.name.text;
                    let cause = "Graphviz merges subgraphs that have the same name";
                    let message = format_args!("an earlier location is also `{name}`: {cause}");
                    self.diagnostics.report_error(&block.name.span, message);
                }
                self.known_nodes.insert(first.node_id);
                self.cluster_indices.insert(block.subgraph_id, self.clusters.len());
                self.clusters.push(Cluster { location: first.into(), contents: Vec::new() });
                self.clusters.len() - 1
            }
        };
        let location_id = self.clusters[index].location.node_id;
        for extra in block.declarations.iter().filter(|node| node.node_id != location_id) {
            if self.known_nodes.insert(extra.node_id) {
                let message =
                    "this is ignored: it is in none of `artefacts`, `furniture`, `characters`";
                self.diagnostics.report_warning(&extra.name.span, message);
            }
        }
        block.list_subgraphs().for_each(|group| self.add_group(index, group));
    }

    /// Adds the nodes of `group`, and of the subgraphs nested in it, to a cluster.
    fn add_group(&mut self, cluster_index: usize, group: &'g Block) {
        let kind = match group.name.text.to_lowercase().trim_end_matches('s') {
            "artefact" | "artifact" => ThingKind::Artefact,
            "furniture" => ThingKind::Furniture,
            "character" => ThingKind::Character,
            _ => {
                let message =
                    "is none of `artefacts`, `furniture`, `characters`: treated as furniture";
                let name = &group.name;
                self.diagnostics
                    .report_warning(&name.span, format_args!("`{}` {message}", name.text));
                ThingKind::Furniture
            }
        };
        for block in group.list_blocks() {
            if let Some((tail, _)) = block.edges.first() {
                let message = "an edge declares no entity: move it to `subgraph paths`";
                self.diagnostics.report_error(&tail.span, message);
            }
            for node in block.declarations.iter().filter(|_| !block.is_endpoint_set) {
                // A repeated node is the same entity. With a second description it is a duplicate.
                let key = (group.subgraph_id, node.node_id);
                let previous = self.members.get(&key).copied();
                let has_description = node.description.is_some();
                if previous.is_none_or(|had_description| had_description && has_description) {
                    self.clusters[cluster_index].contents.push((kind, node.into()));
                }
                self.members.insert(key, has_description || previous == Some(true));
                self.known_nodes.insert(node.node_id);
            }
        }
    }

    /// Endpoints are reported with their paths, so only nodes with a description are reported here.
    fn report_unused_nodes(&mut self, graph: &Graph) {
        for node in graph.root.list_blocks().into_iter().flat_map(|block| &block.declarations) {
            if graph.descriptions[node.node_id].is_some() && self.known_nodes.insert(node.node_id) {
                let message = format_args!("`{}` is ignored: it is in no location", node.name.text);
                self.diagnostics.report_warning(&node.name.span, message);
            }
        }
    }
}

/// Gives each entity the final description of its node. Duplicates keep their own.
fn resolve_descriptions<'g>(graph: &'g Graph, clusters: &mut [Cluster<'g>]) {
    let entities = clusters.iter_mut().flat_map(|Cluster { location, contents }| {
        std::iter::once(location).chain(contents.iter_mut().map(|(_, entity)| entity))
    });
    let entities: Vec<&mut RawEntity> = entities.collect();
    let mut entity_counts = vec![0_usize; graph.descriptions.len()];
    for entity in &entities {
        entity_counts[entity.node_id] += 1;
    }
    for entity in entities.into_iter().filter(|entity| entity_counts[entity.node_id] == 1) {
        entity.description = graph.descriptions[entity.node_id].as_deref();
    }
}

impl<'g> From<&'g Declaration> for RawEntity<'g> {
    fn from(Declaration { name, node_id, description }: &'g Declaration) -> Self {
        Self { name, description: description.as_deref(), node_id: *node_id }
    }
}
