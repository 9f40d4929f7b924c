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

% Where values start.
source(node(Phrase,Layer,Occurrence,Node),Value) :- applies(Phrase,Layer,Occurrence), value(Layer,Node,Value).
{ broken(Phrase,Rule) } :- due(Phrase,Layer,_), value(Layer,_,_,Rule).
source(node(Phrase,Layer,Occurrence,Node),Value) :-
    applies(Phrase,Layer,Occurrence), value(Layer,Node,Value,Rule), not broken(Phrase,Rule).
source(node(Phrase,Layer,Occurrence,Conjunct),Value) :-
    distributes(Layer,Node,Conjunct), holds(node(Phrase,Layer,Occurrence,Node),Value).

holds(Node,Value) :- source(Node,Value).
passes(Place,Value) :- holds(Node,Value), joined(Node,Place).
holds(Node,Value) :- passes(Place,Value), joined(Node,Place).
holds(node(Phrase,Layer,Occurrence,Other),Value) :- shares(Layer,Role,Node,Other),
    holds(node(Phrase,Layer,Occurrence,Role),given), holds(node(Phrase,Layer,Occurrence,Node),Value).

% Values unify by intersection: some witness must be allowed by all of them. Pairs would not be enough.
% Joined nodes hold the same values, so it is enough to ask at a source, and about its own witnesses.
hoped_for(Node,Group,Witness) :- source(Node,Value), Node = node(_,_,_,(Group,_)), allows(Group,Value,Witness).
ruled_out(Node,Witness) :-
    hoped_for(Node,Group,Witness), holds(Node,Value), allows(Group,Value,_), not allows(Group,Value,Witness).
:- source(Node,Value), Node = node(_,_,_,(Group,_)), allows(Group,Value,_),
    ruled_out(Node,Witness) : allows(Group,Value,Witness).
