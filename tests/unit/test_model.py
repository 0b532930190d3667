from scarbook.domain.chopwood.state import Fighter


def test_a_changed_copy_is_what_pydantic_itself_would_make():
    mara = Fighter(id="c1.1", name="Mara", order=1)
    ours, theirs = mara.but(die=8), mara.model_copy(update={"die": 8})
    assert ours.__getstate__() == theirs.__getstate__()
    assert type(ours) is Fighter
    assert hash(ours) == hash(theirs)
    assert (mara.die, mara.model_fields_set) == (4, {"id", "name", "order"})
