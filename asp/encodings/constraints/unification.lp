% Unification, without ever grounding equality between slots. Each layer of constraints has been unified
% with itself into a few nodes. Values flow between the nodes of a phrase and those of its children,
% along the paths that matter in this utterance, and no node may receive values that clash.
%
% Input
%   port(Layer,Anchor,Path,Node)      this path leads to this node. It starts at the phrase (self),
%                                     at the filler of a slot, or at one filler of a repeated slot (each).
%   value(Layer,Node,Value)           the layer says that the node is this: a type, a constant or alternatives
%   value(Layer,Node,Value,Rule)      ... unless this rule of a frame is broken
%   allows(Group,Value,Witness)       a Witness is a type or constant that several values might agree on
%   distributes(Layer,Node,Conjunct)  the node is a coordination, and its values go on to the conjunct
%   shares(Layer,Role,Node,Other)     once a coordination's role has the value `given`, the two nodes are one
% A Node is (Group,Number). Values flow only within a group.

#defined port/4. #defined value/3. #defined value/4. #defined allows/3. #defined distributes/3. #defined shares/4.

joined(node(Phrase,Layer,Occurrence,Node), at(Phrase,Path)) :-
    applies(Phrase,Layer,Occurrence), port(Layer,self,Path,Node).
joined(node(Phrase,Layer,Occurrence,Node), at(Child,Path)) :-
    applies(Phrase,Layer,Occurrence), port(Layer,Slot,Path,Node), child(Phrase,Slot,Child).
joined(node(Phrase,Layer,Child,Node), at(Child,Path)) :-
    applies(Phrase,Layer,Child), port(Layer,each,Path,Node).

holds(node(Phrase,Layer,Occurrence,Node),Value) :- applies(Phrase,Layer,Occurrence), value(Layer,Node,Value).
{ broken(Phrase,Rule) } :- due(Phrase,Layer,_), value(Layer,_,_,Rule).
holds(node(Phrase,Layer,Occurrence,Node),Value) :-
    applies(Phrase,Layer,Occurrence), value(Layer,Node,Value,Rule), not broken(Phrase,Rule).

passes(Place,Value) :- holds(Node,Value), joined(Node,Place).
holds(Node,Value) :- passes(Place,Value), joined(Node,Place).
holds(node(Phrase,Layer,Occurrence,Conjunct),Value) :-
    distributes(Layer,Node,Conjunct), holds(node(Phrase,Layer,Occurrence,Node),Value).
holds(node(Phrase,Layer,Occurrence,Other),Value) :- shares(Layer,Role,Node,Other),
    holds(node(Phrase,Layer,Occurrence,Role),given), holds(node(Phrase,Layer,Occurrence,Node),Value).

% Values unify by intersection: some witness must be allowed by all of them. Pairs would not be enough.
excludes(Group,Value,Witness) :-
    allows(Group,Value,_), allows(Group,_,Witness), not allows(Group,Value,Witness).
ruled_out(Node,Witness) :- holds(Node,Value), Node = node(_,_,_,(Group,_)), excludes(Group,Value,Witness).
:- holds(Node,Value), Node = node(_,_,_,(Group,_)), allows(Group,Value,_),
    ruled_out(Node,Witness) : allows(Group,Value,Witness).
