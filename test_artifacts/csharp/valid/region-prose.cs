class Account {
    #region 1) The owner's fields
    int @class = 0;
    #endregion
}
